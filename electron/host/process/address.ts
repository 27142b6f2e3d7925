/** Where a host listens, and the file that tells commands so. */
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { writeWhole } from './home';
import { HostMode } from './start-options';

/** A Unix socket's path holds 104 bytes on macOS and 108 on Linux. */
const SOCKET_PATH_BYTES = 100;
const ADDRESS_FILE = 'host.json';

const HostAddress = z.object({
  socket: z.string(),
  key: z.string(),
  pid: z.int(),
  mode: HostMode,
  startId: z.string().optional(),
});
export type HostAddress = z.infer<typeof HostAddress>;

/** The file outlives a host that was killed, so an address proves nothing until someone answers there. */
export function readAddress(home: string): HostAddress | undefined {
  try {
    return HostAddress.parse(JSON.parse(readFileSync(join(home, ADDRESS_FILE), 'utf8')));
  } catch {
    return undefined;
  }
}

export function writeAddress(home: string, address: HostAddress): void {
  writeWhole(join(home, ADDRESS_FILE), JSON.stringify(address), 0o600);
}

export function removeAddress(home: string): void {
  rmSync(join(home, ADDRESS_FILE), { force: true });
}

/** A free socket path, and the folder made for it if there is one. Only the holder of the lock may ask. */
export function reserveSocket(home: string): { socket: string; folder?: string } {
  if (process.platform === 'win32') return { socket: `\\\\.\\pipe\\showonce-${randomBytes(16).toString('hex')}` };
  const fits = (path: string): boolean => Buffer.byteLength(path) <= SOCKET_PATH_BYTES;
  const socket = join(home, 'host.sock');
  if (fits(socket)) {
    rmSync(socket, { force: true });
    return { socket };
  }
  const parent = fits(join(tmpdir(), 'showonce-XXXXXX', 'host.sock')) ? tmpdir() : '/tmp';
  const folder = mkdtempSync(join(parent, 'showonce-'));
  return { socket: join(folder, 'host.sock'), folder };
}
