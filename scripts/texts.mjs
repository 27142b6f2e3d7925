// Usage: node scripts/texts.mjs [part of a path…]. Lists the texts that have no Chinese, as lines for a catalog.
//        node scripts/texts.mjs --unused lists the catalogs' entries that no source file holds.
import { allTexts, missingTexts, readCatalog } from './language/sources.mjs';

const asked = process.argv.slice(2);

if (asked[0] === '--unused') {
  const used = new Set(allTexts().map(({ key }) => key));
  for (const key of readCatalog('extra.json').keys()) if (!used.has(key)) console.log(JSON.stringify(key));
} else {
  const missing = missingTexts((file) => asked.length === 0 || asked.some((part) => file.includes(part)));
  for (const [at, { file, key, holes }] of missing.entries()) {
    if (file !== missing[at - 1]?.file) console.log(`\n${file}`);
    const fillings = holes.map((code, hole) => `{${hole}} ${code.replace(/\s+/g, ' ').slice(0, 40)}`).join('  ');
    console.log(`  ${JSON.stringify(key)}: "",${fillings && `  // ${fillings}`}`);
  }
  console.error(`\nTexts with no Chinese: ${missing.length}`);
  process.exitCode = missing.length > 0 ? 1 : 0;
}
