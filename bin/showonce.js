#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');
const program = join(root, 'dist', 'cli', 'showonce.js');

if (existsSync(program)) {
  require(program);
} else {
  console.error(`ShowOnce is not built yet. Run “npm run build” in ${root}.`);
  process.exitCode = 1;
}
