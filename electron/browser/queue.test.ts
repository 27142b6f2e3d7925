import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RunQueue, type Ticket, type Turn } from './queue';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function desk(limits = { atOnce: 4, perSite: 4 }) {
  const queue = new RunQueue(() => limits);
  const started: string[] = [];
  const running = new Map<string, Turn>();
  const positions: Record<string, number | undefined> = {};
  const settle = () => vi.advanceTimersByTimeAsync(0);
  const ask = (name: string, ticket: Partial<Ticket> = {}, signal = new AbortController().signal) => {
    const onPosition = (position?: number) => Object.assign(positions, { [name]: position });
    const whole = { signIn: 'alice', site: 'shop', caller: name.charAt(0), onPosition, ...ticket };
    return queue.takeTurn(whole, signal).then((turn) => {
      started.push(name);
      running.set(name, turn);
    });
  };
  const end = async (...names: string[]) => {
    for (const name of names) {
      await settle();
      running.get(name)?.end();
      running.delete(name);
    }
    await settle();
  };
  return { queue, started, running, positions, ask, end, settle };
}

test('one caller’s hundred runs hold another’s one up by a single run', async () => {
  const { ask, end, started, positions } = desk();
  for (let count = 0; count < 100; count++) void ask(`a${count}`);
  for (const name of ['b0', 'b1', 'c0']) void ask(name);
  await vi.runAllTimersAsync();
  expect(positions).toMatchObject({ b0: 1, c0: 2, a1: 3, b1: 4, a99: 102 });
  await end('a0', 'b0', 'c0', 'a1', 'b1');
  expect(started).toEqual(['a0', 'b0', 'c0', 'a1', 'b1', 'a2']);
  await vi.runAllTimersAsync();
  expect(positions).toMatchObject({ b0: undefined, a2: undefined, a3: 1, a99: 97 });
});

test('a full site holds up only its own runs, and a raised limit takes effect', async () => {
  const limits = { atOnce: 3, perSite: 1 };
  const { ask, queue, started, positions, settle } = desk(limits);
  for (const [name, site] of Object.entries({ a: 'shop', b: 'shop', c: 'bank', d: 'bank' }))
    void ask(name, { signIn: name, site });
  await vi.runAllTimersAsync();
  expect([started, positions]).toEqual([['a', 'c'], { b: 1, d: 1 }]);
  limits.perSite = 2;
  queue.advance();
  await settle();
  expect(started).toEqual(['a', 'c', 'b']);
});

test('runs that share do not pass one that must be alone', async () => {
  const { ask, end, started, running, settle } = desk();
  for (const name of ['a', 'b', 'c', 'd']) void ask(name, { mayShare: name !== 'c' });
  await settle();
  expect([...running.values()].map(({ seat }) => seat)).toEqual([0, 1]);
  expect(running.get('b')?.goAlone()).toBe(false);
  await end('a');
  expect(started).toEqual(['a', 'b']);
  await end('b');
  expect(started).toEqual(['a', 'b', 'c']);
  await end('c');
  expect(running.get('d')?.goAlone()).toBe(true);
  void ask('e', { mayShare: true });
  await settle();
  expect([started.at(-1), running.get('d')?.isInTheWay()]).toEqual(['d', true]);
});

test('a run that is stopped gives up its place, and a short wait is not reported', async () => {
  const { ask, end, started, positions } = desk();
  const stop = new AbortController();
  void ask('a');
  const stopped = ask('b', {}, stop.signal);
  void ask('c');
  stop.abort(new Error('Stopped.'));
  await expect(stopped).rejects.toThrow('Stopped.');
  await end('a');
  await vi.runAllTimersAsync();
  expect([started, positions]).toEqual([['a', 'c'], {}]);
});

test('every run gets its turn, and no limit is passed', async () => {
  const anyTicket = fc
    .record({
      site: fc.constantFrom('x', 'y'),
      account: fc.nat(2),
      caller: fc.constantFrom('a', 'b', 'c'),
      mayShare: fc.boolean(),
    })
    .map(({ account, ...rest }) => ({ ...rest, signIn: rest.site + account }));
  const property = fc.asyncProperty(fc.array(anyTicket, { maxLength: 30 }), fc.nat(), async (tickets, pick) => {
    const { ask, end, running, started, settle } = desk({ atOnce: 3, perSite: 2 });
    for (const [index, ticket] of tickets.entries()) void ask(String(index), ticket);
    await settle();
    while (running.size > 0) {
      const now = [...running].map(([name, { seat }]) => ({ ...tickets[Number(name)], name, seat }));
      expect(now.length).toBeLessThanOrEqual(3);
      for (const one of now) {
        expect(now.filter(({ site }) => site === one.site).length).toBeLessThanOrEqual(2);
        const fellows = now.filter((other) => other !== one && other.signIn === one.signIn);
        expect(fellows.every(({ seat }) => one.mayShare && seat !== one.seat)).toBe(true);
      }
      await end(now[pick % now.length]?.name ?? '');
    }
    expect(started).toHaveLength(tickets.length);
  });
  await fc.assert(property, { seed: 6, numRuns: 60 });
});
