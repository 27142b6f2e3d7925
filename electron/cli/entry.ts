/** Clients start the relay at each launch and wait for its tools, so it starts without loading the other commands. */
import { join } from 'node:path';
import { exitAfter } from './exit';
import { relay } from './relay';

const [command, ...rest] = process.argv.slice(2);

if (command === 'mcp' && rest.every((word) => word === '--no-sandbox')) exitAfter(relay().then(() => 0));
else require(join(__dirname, 'commands.js'));
