/** Preloaded into a host. On SIGUSR2 it collects the garbage, and writes the size of what is left to `HEAP_FILE`. */
if (process.argv.includes('--host-mode=serve')) {
  require('node:v8').setFlagsFromString('--expose-gc');
  const collect = require('node:vm').runInNewContext('gc');
  process.on('SIGUSR2', () => {
    collect();
    require('node:fs').writeFileSync(process.env.HEAP_FILE, String(process.memoryUsage().heapUsed));
  });
}
