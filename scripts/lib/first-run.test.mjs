import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { readManifest } from './files.mjs';
import { NOT_BUILT_IN } from './first-run.mjs';
import { root } from './paths.mjs';

test('the sources that npm ships import nothing that a first run lacks', () => {
  const shipped = [...readManifest(root).files, 'package.json'];
  const sources = ['electron', 'renderer', 'resources', 'scripts', 'shared']
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => /\.(tsx?|mjs)$/.test(file) && !/\.test\.|\btesting\.ts$/.test(file));
  const isLacking = (file, name) =>
    name.startsWith('.')
      ? name.endsWith('/testing') || !shipped.includes(relative(root, join(root, dirname(file), name)).split(sep)[0])
      : name !== 'electron' && NOT_BUILT_IN.test(name);
  const lacking = sources.flatMap((file) =>
    [...readFileSync(join(root, file), 'utf8').matchAll(/^import (?!type )(?:[^;'`]* from )?'([^']+)';$/gm)]
      .filter(([, name]) => isLacking(file, name))
      .map(([, name]) => `${file}: ${name}`),
  );
  expect(sources.length).toBeGreaterThan(100);
  expect(lacking).toEqual([]);
});
