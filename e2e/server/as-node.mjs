// Usage: electron as-node.mjs SCRIPT [argument…], with ELECTRON_RUN_AS_NODE set.
// commander takes any Electron for a packaged app and misreads the arguments, unless it is told otherwise.
import { pathToFileURL } from 'node:url';

process.argv.splice(1, 1);
process.defaultApp = true;
await import(pathToFileURL(process.argv[1]).href);
