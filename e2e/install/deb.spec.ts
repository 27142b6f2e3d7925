/** Unpacks the deb into a scratch folder, so it needs no root and changes nothing on the system. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { FLOW_EXTENSION } from '../../shared/flow-type';
import { ROOT } from '../support/cli';
import { recordPublishAndServe } from './journey';

test.skip(process.platform !== 'linux', 'dpkg-deb is for Linux.');

test('the deb has a command line, a file type and a setuid sandbox helper', async () => {
  const userFolder = mkdtempSync(join(tmpdir(), 'showonce deb '));
  const run = (program: string, ...args: string[]): string =>
    execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' });
  try {
    const unpacked = join(userFolder, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
    run('npx', 'electron-builder', '--dir', `-c.directories.output=${userFolder}`);
    const make =
      "import('./scripts/lib/deb.mjs').then((deb) => console.log(deb.buildDeb(process.argv[1], { fast: true })))";
    const deb = run(process.execPath, '-e', make, unpacked).trim();
    const contents = run('dpkg-deb', '--contents', deb);
    expect(contents).toMatch(/^-rwsr-xr-x root\/root .*\/chrome-sandbox$/m);
    expect(contents).toContain('./usr/bin/showonce -> /opt/ShowOnce/resources/bin/showonce');
    expect(contents).not.toMatch(/^[-d].{6}-/m);

    const system = join(userFolder, 'system');
    const install = (): void => {
      rmSync(system, { recursive: true, force: true });
      mkdirSync(system);
      run('dpkg-deb', '--extract', deb, system);
    };
    install();
    expect(run('cat', join(system, 'usr/share/mime/packages/showonce.xml'))).toContain(`"*.${FLOW_EXTENSION}"`);
    await recordPublishAndServe({ command: join(system, 'opt/ShowOnce/resources/bin/showonce'), userFolder }, install);
  } finally {
    rmSync(userFolder, { recursive: true, force: true, maxRetries: 5 });
  }
});
