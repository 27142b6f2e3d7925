// Usage: node scripts/build.mjs [target…]. Builds into dist/ and does no set-up.
import { buildTargets, targetNames } from './lib/targets.mjs';

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !targetNames.includes(name));
if (unknown) {
  console.error(`There is no build target “${unknown}”. The targets are ${targetNames.join(', ')}.`);
  process.exit(2);
}

const names = asked.length > 0 ? asked : targetNames;
const { failed } = await buildTargets(names);
const built = names.filter((name) => !failed.includes(name));
if (built.length > 0) console.error(`Built ${built.join(', ')}.`);
if (failed.length > 0) {
  console.error(`Could not build ${failed.join(', ')}.`);
  process.exitCode = 1;
}
