/** The .mcpb file, which Claude Desktop installs as an extension. @english-only */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { license } from '../../package.json';
import { defaultHome } from '../host/process/home';
import type { Platform } from '../host/types';
import { SERVER_KEY } from './entry';

type Place = Pick<Platform, 'home' | 'distDir' | 'version'>;

export function makeBundle({ home, distDir, version }: Place): Buffer {
  const bridge = 'server/bridge.cjs';
  const manifest = {
    manifest_version: '0.3',
    name: SERVER_KEY,
    display_name: 'ShowOnce',
    version,
    description:
      'Runs the browser tasks that you have published in ShowOnce. It needs the ShowOnce app on this computer.',
    author: { name: 'The ShowOnce authors' },
    license,
    icon: 'icon.png',
    server: {
      type: 'node',
      entry_point: bridge,
      mcp_config: {
        command: 'node',
        args: [`\${__dirname}/${bridge}`],
        env: home === defaultHome() ? {} : { SHOWONCE_HOME: home },
      },
    },
    tools_generated: true,
    compatibility: { platforms: ['darwin', 'win32', 'linux'], runtimes: { node: '>=20.0.0' } },
  };
  return Buffer.from(
    zipSync({
      'manifest.json': strToU8(JSON.stringify(manifest, null, 2)),
      'icon.png': readFileSync(join(distDir, 'icons', 'icon.png')),
      [bridge]: readFileSync(join(distDir, 'cli', 'bridge.js')),
      'LICENSES.md': readFileSync(join(distDir, 'cli', 'bridge.js.LICENSES.md')),
    }),
  );
}
