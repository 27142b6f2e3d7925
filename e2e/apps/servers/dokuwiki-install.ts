/** DokuWiki and PHP, unpacked from Debian's packages. Nothing is installed in the system, so it needs no root. */
import { mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed, need, output } from './install';

/** Named one by one, because the wiki's own dependencies include a web server. */
const WIKI = 'dokuwiki libjs-jquery libjs-jquery-cookie libjs-jquery-ui libphp-simplepie php-geshi php-phpseclib';
const EXTENSIONS = ['ctype', 'iconv', 'mbstring', 'xml'];

/** PHP, and those of its libraries that the system lacks. */
async function phpPackages(): Promise<string[]> {
  const wanted = ['php-cli', 'php-xml', 'php-mbstring'];
  const plan = await output(['apt-get', 'install', '--simulate', '--no-install-recommends', ...wanted]);
  const lacking = [...plan.matchAll(/^Inst (\S+)/gm)].map(([, name = '']) => name);
  const version = /php(\d+\.\d+)-cli/.exec(await output(['apt-cache', 'depends', 'php-cli']))?.[1];
  return [
    ...new Set([...lacking, ...['cli', 'common', 'opcache', 'xml', 'mbstring'].map((part) => `php${version}-${part}`)]),
  ];
}

/** The packages name their files by where a system keeps them. */
function relocate(folder: string, final: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) relocate(path, final);
    else if (entry.isSymbolicLink()) {
      const target = readlinkSync(path);
      if (!target.startsWith('/')) continue;
      rmSync(path);
      symlinkSync(final + target, path);
    } else if (entry.name.endsWith('.php')) {
      const code = readFileSync(path, 'latin1');
      const systemPath = /(?:\$vendorDir \. )?(['"])(?=\/(?:usr\/share|etc\/dokuwiki|var\/lib\/dokuwiki))/g;
      const moved = code.replace(systemPath, (_, quote: string) => quote + final);
      if (moved !== code) writeFileSync(path, moved, 'latin1');
    }
  }
}

async function unpack(folder: string, final: string): Promise<void> {
  need('apt-get', 'DokuWiki comes from Debian’s packages, so its tests run on Debian and its relatives only.');
  const downloads = join(folder, 'downloads');
  mkdirSync(downloads);
  try {
    await output(['apt-get', 'download', ...WIKI.split(' '), ...(await phpPackages())], { cwd: downloads });
  } catch (cause) {
    throw new Error('DokuWiki’s packages could not be fetched. Run “sudo apt-get update”, then this again.', { cause });
  }
  for (const name of readdirSync(downloads)) await output(['dpkg', '--extract', join(downloads, name), folder]);
  rmSync(downloads, { recursive: true });
  relocate(folder, final);
  // Debian's hook for an administrator. With it, each server has settings and pages of its own.
  writeFileSync(
    join(folder, 'etc/dokuwiki/preload.php'),
    "<?php if (!defined('DOKU_CONF')) define('DOKU_CONF', getenv('WIKI_SETTINGS'));\n",
  );
}

export async function installDokuWiki(): Promise<{ php: string[]; libraries: string; web: string }> {
  const root = await installed('dokuwiki', unpack);
  const within = (path: string, name: RegExp): string[] =>
    readdirSync(join(root, path))
      .filter((each) => name.test(each))
      .map((each) => join(root, path, each));
  const settings = [
    `extension_dir=${within('usr/lib/php', /^\d+$/)[0]}`,
    `include_path=.:${root}/usr/share/php`,
    'display_errors=stderr',
    'zend_extension=opcache',
    'opcache.enable_cli=1',
    ...EXTENSIONS.map((name) => `extension=${name}`),
  ];
  return {
    php: [...within('usr/bin', /^php\d+\.\d+$/), '-n', ...settings.flatMap((setting) => ['-d', setting])],
    libraries: within('usr/lib', /-linux-/).join(':'),
    web: join(root, 'usr/share/dokuwiki'),
  };
}
