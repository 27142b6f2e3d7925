/** The messages of the local socket: one JSON object a line. */
import { createHmac, timingSafeEqual } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Duplex } from 'node:stream';
import { z } from 'zod';
import { CallerVariables } from './environment';

/** Before the other side has proved itself, and after. The larger one holds a flow file in base64. */
const LINE_CHARS = { stranger: 1_000_000, trusted: 100_000_000 };
const HANDSHAKE_MS = 5000;

/** `owner`: the `serve` command, whose host ends with it. `rival`: a process that wants to be the host. */
const Role = z.enum(['command', 'relay', 'owner', 'rival']);
export type Role = z.infer<typeof Role>;

const message = <T extends string, S extends z.ZodRawShape>(type: T, shape: S) =>
  z.object({ type: z.literal(type), ...shape });

const Message = z.discriminatedUnion('type', [
  // Both sides prove that they have the key without sending it: a dead host's address may have a new listener.
  message('greet', { nonce: z.string() }),
  message('challenge', { nonce: z.string(), proof: z.string() }),
  message('hello', { proof: z.string(), role: Role, variables: CallerVariables }),
  message('welcome', {}),
  message('call', { id: z.int(), name: z.string(), input: z.unknown().optional() }),
  message('reply', { id: z.int(), result: z.unknown() }),
  message('event', { name: z.string(), data: z.unknown() }),
  message('mcp', { message: z.unknown() }),
  message('show', { files: z.array(z.string()).optional() }),
  message('news', { text: z.string() }),
  message('bye', { reason: z.enum(['quit', 'leave']) }),
]);
export type Message = z.infer<typeof Message>;

export function prove(key: string, side: 'host' | 'client', nonce: string): string {
  return createHmac('sha256', key).update(`${side}:${nonce}`).digest('hex');
}

export function sameText(a: string, b: string): boolean {
  const digest = (text: string): Buffer => createHmac('sha256', 'compare').update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}

export class Channel extends EventEmitter<{ message: [Message]; close: [] }> {
  readonly closed: Promise<void>;
  trusted = false;
  private partial = '';

  constructor(private readonly socket: Duplex) {
    super();
    socket.setEncoding('utf8');
    socket.on('data', (chunk: string) => this.receive(chunk));
    socket.on('error', () => socket.destroy());
    socket.once('close', () => this.emit('close'));
    this.closed = new Promise((resolve) => this.once('close', resolve));
  }

  get isOpen(): boolean {
    return this.socket.writable;
  }

  send(outgoing: Message): void {
    if (this.isOpen) this.socket.write(`${JSON.stringify(outgoing)}\n`);
  }

  /** The next message of a handshake. Undefined if the other side leaves or stays silent. */
  next(): Promise<Message | undefined> {
    const timer = setTimeout(() => this.destroy(), HANDSHAKE_MS);
    const arrival = new Promise<Message>((resolve) => this.once('message', resolve));
    return Promise.race([arrival, this.closed.then(() => undefined)]).finally(() => clearTimeout(timer));
  }

  /** Closes once everything sent has been written. */
  end(): void {
    this.socket.end(() => this.socket.destroy());
  }

  destroy(): void {
    this.socket.destroy();
  }

  // Not readline, which also breaks lines at U+2028, a character that JSON leaves as it is.
  private receive(chunk: string): void {
    const lines = chunk.split('\n');
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop() ?? '';
    for (const line of lines) {
      const incoming = parseLine(line);
      if (!incoming) {
        this.destroy();
        return;
      }
      this.emit('message', incoming);
    }
    if (this.partial.length > LINE_CHARS[this.trusted ? 'trusted' : 'stranger']) this.destroy();
  }
}

function parseLine(line: string): Message | undefined {
  try {
    return Message.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
