// npm run build [-- target…]
import { main } from './lib/run.mjs';
import { build, setUp } from './lib/setup.mjs';

await main(async () => {
  await setUp();
  await build(process.argv.slice(2));
});
