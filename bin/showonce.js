#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');
const program = join(root, 'dist', 'cli', 'showonce.js');
/** npm never packs the lock file. */
const isCheckout = existsSync(join(root, 'package-lock.json'));

async function startInstalled() {
  const { main } = await import('../scripts/lib/run.mjs');
  const { completeInstall } = await import('../scripts/lib/first-run.mjs');
  const onlyAsks = process.argv[2] === 'help' || process.argv.some((word) => /^(-h|--help|-V|--version)$/.test(word));
  await main(() => completeInstall({ needsElectron: !process.versions.electron && !onlyAsks }));
  if (!process.exitCode) require(program);
}

if (!isCheckout) {
  void startInstalled();
} else if (existsSync(program)) {
  require(program);
} else {
  console.error(`ShowOnce is not built yet. Run “npm run build” in ${root}.`);
  process.exitCode = 1;
}
