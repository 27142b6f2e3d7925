// npm run package [-- electron-builder argument…]
import { binOf } from './lib/dependencies.mjs';
import { main, run } from './lib/run.mjs';
import { build, setUp } from './lib/setup.mjs';

await main(async () => {
  await setUp();
  await build();
  return run([process.execPath, binOf('electron-builder', 'electron-builder'), '--dir', ...process.argv.slice(2)]);
});
