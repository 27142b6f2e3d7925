/** A command's side of the local socket. */
import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import type { HostEvents, hostOperations, InputOf, OutputOf } from '../../../shared/contract';
import { AppError, type Result, unwrap } from '../../../shared/problem';
import { type HostAddress, readAddress } from './address';
import { Channel, prove, type Role, sameText } from './channel';
import type { CallerVariables } from './environment';

type Operations = typeof hostOperations;

export function hostLost(): AppError {
  return new AppError('stopped', 'ShowOnce closed before it answered, so the outcome is unknown.', {
    advice: 'Check what happened before you try again.',
  });
}

export class HostLink {
  /** Set once the host has said that it is closing. */
  farewell?: 'quit' | 'leave';
  private lastId = 0;
  private readonly waiting = new Map<number, (result: Result<unknown>) => void>();

  constructor(
    readonly channel: Channel,
    readonly address: HostAddress,
  ) {
    channel.on('message', (message) => {
      if (message.type === 'bye') this.farewell = message.reason;
      if (message.type !== 'reply') return;
      this.waiting.get(message.id)?.(message.result as Result<unknown>);
      this.waiting.delete(message.id);
    });
    channel.once('close', () => {
      for (const settle of this.waiting.values()) settle({ ok: false, problem: hostLost().problem });
    });
  }

  async call<K extends keyof Operations>(name: K, input: InputOf<Operations[K]>): Promise<OutputOf<Operations[K]>> {
    if (!this.channel.isOpen) throw hostLost();
    const id = ++this.lastId;
    const reply = new Promise<Result<unknown>>((resolve) => this.waiting.set(id, resolve));
    this.channel.send({ type: 'call', id, name, input });
    return unwrap(await reply) as OutputOf<Operations[K]>;
  }

  /** The host sends only the events of the runs and the recording that this link started. */
  on<K extends keyof HostEvents>(name: K, listener: (data: HostEvents[K]) => void): void {
    this.channel.on('message', (message) => {
      if (message.type === 'event' && message.name === name) listener(message.data as HostEvents[K]);
    });
  }
}

/** Undefined if no host answers for that data folder. */
export async function connectToHost(
  home: string,
  role: Role,
  variables: CallerVariables = {},
): Promise<HostLink | undefined> {
  const address = readAddress(home);
  if (!address) return undefined;
  const channel = new Channel(connect({ path: address.socket }));
  const nonce = randomUUID();
  channel.send({ type: 'greet', nonce });
  const challenge = await channel.next();
  if (challenge?.type === 'challenge' && sameText(challenge.proof, prove(address.key, 'host', nonce))) {
    channel.trusted = true;
    const link = new HostLink(channel, address);
    channel.send({ type: 'hello', proof: prove(address.key, 'client', challenge.nonce), role, variables });
    if ((await channel.next())?.type === 'welcome' && !link.farewell) return link;
  }
  channel.destroy();
  return undefined;
}
