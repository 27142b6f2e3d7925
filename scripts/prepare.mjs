// npm runs this before it packs the checkout, and when it installs from a git address.
import { ensureDependencies } from './lib/dependencies.mjs';
import { main } from './lib/run.mjs';
import { build } from './lib/setup.mjs';

await main(async () => {
  await ensureDependencies();
  await build();
});
