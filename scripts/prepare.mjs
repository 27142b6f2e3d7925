// npm runs this before it packs the checkout, and when it installs from a git address.
import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ensureDependencies } from './lib/dependencies.mjs';
import { root } from './lib/paths.mjs';
import { main } from './lib/run.mjs';
import { build } from './lib/setup.mjs';

/**
 * For `npm install --global git+…`, npm prepares its temporary clone with a second install, which inherits --global
 * and puts a link to the clone where the package belongs. The package would be unpacked through that link, and
 * deleted with the clone. This puts the empty folder back once that second install has ended.
 * @returns {string | undefined} that folder
 */
function undoLinkToClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isSecondInstall } = process.env;
  if (!prefix || isSecondInstall || !basename(root).startsWith('git-clone')) return;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'showonce');
  if (!existsSync(place) || !lstatSync(place).isSymbolicLink() || realpathSync(place) !== realpathSync(root)) return;
  unlinkSync(place);
  mkdirSync(place);
  return place;
}

/**
 * npm had unpacked the dependencies into the folder that the link replaced, and does not do so again.
 * @param {string} place
 */
function restoreDependencies(place) {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  for (const [path, { dev }] of Object.entries(packages)) {
    if (path && !dev && existsSync(join(root, path))) cpSync(join(root, path), join(place, path), { recursive: true });
  }
}

await main(async () => {
  const place = undoLinkToClone();
  await ensureDependencies();
  if (place) restoreDependencies(place);
  await build();
});
