/** DokuWiki, a classic PHP wiki that keeps everything in files. Nothing can be read without signing in. */
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ACCOUNT, startApp } from './app';
import { installDokuWiki } from './dokuwiki-install';
import { output } from './install';

const DATA_FOLDERS = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ');
const CUSTOMERS = ['Aldous', 'Brandt', 'Castillo', 'Dunmore', 'Eriksen', 'Farrow', 'Galloway', 'Haddad', 'Ivanova'];
const BOATS = ['ketch', 'sloop', 'trawler'];

export interface WikiUser {
  login: string;
  name: string;
  email: string;
  groups: string[];
}

/** Each page's source, by its id. */
function pages(): Record<string, string> {
  const page = (title: string, ...lines: string[]): string => [`====== ${title} ======`, '', ...lines].join('\n');
  const customers = CUSTOMERS.map((name, index) => [
    `customers:${name.toLowerCase()}`,
    page(
      name,
      `^ Berth | B-${index + 11} |`,
      `^ Boat | ${BOATS[index % BOATS.length]} |`,
      '',
      '===== Notes =====',
      '',
      `${name} joined in ${2011 + index}.`,
    ),
  ]);
  return {
    start: page('Harbour Handbook', '  * [[rates]]', ...CUSTOMERS.map((name) => `  * [[customers:${name}]]`)),
    rates: page(
      'Rates',
      '^ Code ^ Service ^ Price ^ Slots ^',
      '| R-01 | Mooring | 18.50 | 40 |',
      '| R-02 | Crane | 240.00 | 0 |',
      '| R-03 | Winter storage | 1,150.00 | 7 |',
    ),
    'rules:fuel': page('Fuel', 'Diesel is sold until dusk. A trawler fills up at the outer quay.'),
    'rules:waste': page('Waste', 'Old diesel and paint go in the red tank.'),
    ...Object.fromEntries(customers),
  };
}

/** 26 of them, and the user manager shows 20 a page. */
function userLines(): string[] {
  const hash = createHash('sha1').update(ACCOUNT.password).digest('hex');
  const crew = Array.from({ length: 25 }, (_, index) => String(index + 1).padStart(2, '0'));
  return [
    `${ACCOUNT.name}:${hash}:Maria Keel:maria@harbour.test:admin,user`,
    ...crew.map((number) => `crew${number}:${hash}:Deckhand ${number}:crew${number}@harbour.test:user`),
  ];
}

function settings(data: string): Record<string, string> {
  const php = (variable: string, values: object): string =>
    `<?php\n${Object.entries(values)
      .map(([key, value]) => `$${variable}['${key}'] = ${JSON.stringify(value)};\n`)
      .join('')}`;
  const offline = { updatecheck: 0, dnslookups: 0, license: '', autopasswd: 0 };
  return {
    'local.php': php('conf', { title: 'Harbour Handbook', savedir: data, useacl: 1, superuser: '@admin', ...offline }),
    'plugins.local.php': php('plugins', { popularity: 0, extension: 0 }),
    'acl.auth.php': '* @ALL 0\n* @user 16\n',
    'users.auth.php': `${userLines().join('\n')}\n`,
  };
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export async function startDokuWiki() {
  const { php, libraries, web } = await installDokuWiki();
  return startApp('dokuwiki', async ({ folder, port, serve }) => {
    const [conf, data] = [join(folder, 'conf'), join(folder, 'data')];
    for (const name of DATA_FOLDERS) mkdirSync(join(data, name), { recursive: true });
    for (const [name, text] of Object.entries(settings(data))) write(join(conf, name), text);
    for (const [id, text] of Object.entries(pages())) write(`${join(data, 'pages', ...id.split(':'))}.txt`, text);
    const env = { LD_LIBRARY_PATH: libraries, WIKI_SETTINGS: `${conf}/` };
    await output([...php, join(web, 'bin/indexer.php'), '--quiet'], {
      env: { ...env, HTTP_HOST: '127.0.0.1', SERVER_PORT: `${port}` },
    });
    const server = [...php, '-d', `session.save_path=${join(data, 'tmp')}`, '-S', `127.0.0.1:${port}`, '-t', web];
    await serve(server, '/doku.php?do=login', { env });
    return {
      /** Each page's source as it is now, by its id, such as `customers:brandt`. */
      pages(): Record<string, string> {
        const files = readdirSync(join(data, 'pages'), { recursive: true, encoding: 'utf8' });
        return Object.fromEntries(
          files
            .filter((file) => file.endsWith('.txt'))
            .map((file) => [file.slice(0, -4).replaceAll('/', ':'), readFileSync(join(data, 'pages', file), 'utf8')]),
        );
      },
      /** Its cookie holds the password, encrypted with a salt, so that goes too. */
      endSessions(): void {
        for (const file of readdirSync(join(data, 'tmp'))) rmSync(join(data, 'tmp', file), { recursive: true });
        rmSync(join(data, 'meta', '_htcookiesalt2'));
      },
      users(): WikiUser[] {
        const lines = readFileSync(join(conf, 'users.auth.php'), 'utf8').split('\n').filter(Boolean);
        return lines.map((line) => {
          const [login = '', , name = '', email = '', groups = ''] = line.split(':');
          return { login, name, email, groups: groups.split(',') };
        });
      },
    };
  });
}

export type DokuWiki = Awaited<ReturnType<typeof startDokuWiki>>;
