/** The host's side of the local socket. */
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { removeAddress, reserveSocket, writeAddress } from './address';
import { Channel, prove, type Role, sameText } from './channel';
import type { CallerVariables } from './environment';
import type { StartOptions } from './start-options';

export interface Peer {
  channel: Channel;
  role: Role;
  variables: CallerVariables;
}

async function admit(channel: Channel, key: string): Promise<Peer | undefined> {
  const greeting = await channel.next();
  if (greeting?.type !== 'greet') return undefined;
  const nonce = randomUUID();
  channel.send({ type: 'challenge', nonce, proof: prove(key, 'host', greeting.nonce) });
  const hello = await channel.next();
  if (hello?.type !== 'hello' || !sameText(hello.proof, prove(key, 'client', nonce))) return undefined;
  return { channel, role: hello.role, variables: hello.variables };
}

/** Listens and writes the address file. The function returned takes both back, and leaves admitted peers connected. */
export async function listenLocally(
  home: string,
  { mode, startId }: StartOptions,
  onPeer: (peer: Peer) => void,
): Promise<() => void> {
  const { socket, folder } = reserveSocket(home);
  const key = randomBytes(32).toString('hex');
  const server = createServer(async (connection) => {
    const channel = new Channel(connection);
    const peer = await admit(channel, key);
    if (!peer || !server.listening || !channel.isOpen) return channel.destroy();
    channel.trusted = true;
    channel.send({ type: 'welcome' });
    onPeer(peer);
  });
  const stop = (): void => {
    removeAddress(home);
    server.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  };
  try {
    await once(server.listen({ path: socket }), 'listening');
    writeAddress(home, { socket, key, pid: process.pid, mode, startId });
  } catch (error) {
    stop();
    throw error;
  }
  return stop;
}
