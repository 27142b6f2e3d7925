import { expect, it } from 'vitest';
import { CATALOGS } from '../../shared/language/catalogs';
import { missingTexts, readCatalog } from './sources.mjs';

it('every text has its Chinese', { timeout: 120_000 }, () => {
  const missing = missingTexts().map(({ file, key }) => `${file}: ${key}`);
  expect(missing, '“node scripts/texts.mjs” gives these as lines for a catalog').toEqual([]);
});

it('the build and the running app give a text the same Chinese', () => {
  const atRun = CATALOGS.flatMap((catalog) => Object.entries(catalog)).filter(([, chinese]) => chinese !== null);
  const atBuild = readCatalog('suggestions.json');
  const twice = atRun.filter(([english, chinese]) => atBuild.get(english) !== chinese);
  expect(twice, 'another catalog has these with other words').toEqual([]);
  const known = new Map(atRun);
  const unlisted = [...atBuild].filter(([english, chinese]) => chinese !== null && !known.has(english));
  expect(unlisted, 'their file is not in catalogs.ts').toEqual([]);
});
