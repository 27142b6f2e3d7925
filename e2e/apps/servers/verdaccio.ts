/** Verdaccio, a package catalogue: a single-page app in React and Material UI. Only `@harbour/*` needs signing in. */
import { createHmac } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ACCOUNT, type Api, apiAt, startApp } from './app';
import { installed, output } from './install';

const TOPICS = ['anchor', 'berth', 'cargo', 'ferry', 'pilot', 'tide'];
const PARTS = ['alerts', 'charts', 'core', 'core-extras', 'planner'];
const EMPTY_ARCHIVE = gzipSync(Buffer.alloc(1024));

export interface Release {
  name: string;
  version: string;
  description: string;
  license: string;
  dependencies: Record<string, string>;
}

export interface Package {
  name: string;
  readme: string;
  'dist-tags': { latest: string };
  versions: Record<string, Release>;
}

/** With no uplinks, it never asks another registry. JSON is YAML too. */
const SETTINGS = {
  storage: './storage',
  auth: { htpasswd: { file: './htpasswd' } },
  web: { title: 'Harbour Packages', gravatar: false },
  uplinks: {},
  packages: {
    '@harbour/*': { access: '$authenticated', publish: '$authenticated' },
    '**': { access: '$all', publish: '$authenticated' },
  },
  userRateLimit: { windowMs: 1000, max: 10_000 },
  log: { type: 'stdout', level: 'warn' },
};

/** 30 public packages and 6 private ones. */
const NAMES = TOPICS.flatMap((topic) => [...PARTS.map((part) => `${topic}-${part}`), `@harbour/${topic}-keys`]);

/** One to four releases of it, oldest first. */
function releasesOf(name: string, index: number): Release[] {
  const others = TOPICS.map((topic) => `${topic}-core`).filter((other) => other !== name);
  return Array.from({ length: (index % 4) + 1 }, (_, minor) => ({
    name,
    version: `${(index % 5) + 1}.${minor}.${index}`,
    description: `Part ${index + 201} of the harbour's software`,
    license: index % 2 ? 'MIT' : 'ISC',
    dependencies: Object.fromEntries(others.slice(index % 3, 4).map((other) => [other, `>=1.0.${index}`])),
  }));
}

async function publish(api: Api, url: string, release: Release, readme: string): Promise<void> {
  const { name, version } = release;
  const file = `${name.split('/').at(-1)}-${version}.tgz`;
  const dist = { tarball: `${url}/${name}/-/${file}` };
  const manifest = {
    name,
    readme,
    'dist-tags': { latest: version },
    versions: { [version]: { ...release, readme, dist, author: { name: 'Maria Keel' } } },
    _attachments: { [file]: { data: EMPTY_ARCHIVE.toString('base64'), length: EMPTY_ARCHIVE.length } },
  };
  await api(encodeURIComponent(name), manifest, 'PUT');
}

export async function startVerdaccio(version = '6.8.0') {
  const home = await installed(`verdaccio-${version}`, (folder) =>
    output([
      'npm',
      'install',
      '--prefix',
      folder,
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      `verdaccio@${version}`,
    ]),
  );
  return startApp('verdaccio', async ({ folder, port, url, serve }) => {
    const config = join(folder, 'config.yaml');
    writeFileSync(config, JSON.stringify(SETTINGS));
    const program = join(home, 'node_modules/verdaccio/bin/verdaccio');
    await serve([process.execPath, program, '--config', config, '--listen', `127.0.0.1:${port}`], '/-/ping');
    const { token } = await apiAt(url)<{ token: string }>(`/-/user/org.couchdb.user:${ACCOUNT.name}`, ACCOUNT, 'PUT');
    const api = apiAt(`${url}/`, `Bearer ${token}`);
    for (const [index, name] of NAMES.entries()) {
      const readme = `# ${name}\n\nAsk at desk ${index + 701} before you change it.\n`;
      for (const release of releasesOf(name, index)) await publish(api, url, release, readme);
    }
    return {
      /** Of every package, the private ones too. */
      names: NAMES,
      /** The same token of the web pages, rightly signed, with another moment at which it expires. */
      expiring(token: string, at: number): string {
        const { secret } = JSON.parse(readFileSync(join(folder, 'storage', '.verdaccio-db.json'), 'utf8'));
        const [head, body = ''] = token.split('.');
        const claims = { ...JSON.parse(Buffer.from(body, 'base64url').toString()), exp: Math.floor(at / 1000) };
        const signed = `${head}.${Buffer.from(JSON.stringify(claims)).toString('base64url')}`;
        return `${signed}.${createHmac('sha256', secret).update(signed).digest('base64url')}`;
      },
      /** What the registry holds on it. */
      package: (name: string) => api<Package>(encodeURIComponent(name)),
    };
  });
}

export type Verdaccio = Awaited<ReturnType<typeof startVerdaccio>>;
