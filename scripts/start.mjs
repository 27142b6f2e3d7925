// npm start [-- argument…]
import { appCommand, appEnvironment } from './lib/app.mjs';
import { main, run } from './lib/run.mjs';
import { build, setUp } from './lib/setup.mjs';

await main(async () => {
  const electron = await setUp();
  await build();
  return run([...appCommand(electron), ...process.argv.slice(2)], { env: appEnvironment() });
});
