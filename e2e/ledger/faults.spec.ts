/** Runs of flows that pay, with faults at random points, checked against the sites' ledgers. */
import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import type { Run } from '../../shared/run';
import { point, type Studio, test, type } from '../engine/studio';
import { Bank, type Fault, NETWORK_FAULTS, POINTS, REFUSALS } from './bank';

const SEED = Number(process.env.SEED ?? 5);
const RUNS = Number(process.env.RUNS ?? 200);
/** As many as a host runs at once. */
const STYLES = ['form', 'fetch', 'form', 'fetch'] as const;
/** A kill strikes every run under way, so it comes at the end of a round and not in many of them. */
const RUNS_IN_ROUND = 5;

const anyPoint = fc.constantFrom(...POINTS);
const faults: fc.Arbitrary<Fault | undefined> = fc.oneof(
  { weight: 1, arbitrary: fc.constant(undefined) },
  {
    weight: 7,
    arbitrary: fc.record({
      kind: fc.constantFrom(...NETWORK_FAULTS),
      at: anyPoint,
      times: fc.constantFrom(1, 1, 2, 3),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({ kind: fc.constantFrom(...REFUSALS), at: fc.constant('before'), times: fc.constant(1) }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('stop'), at: anyPoint, times: fc.constant(1) }) },
);

interface Trial {
  payee: string;
  bank: Bank;
  fault?: Fault;
  id: string;
}

async function record(studio: Studio, bank: Bank): Promise<string> {
  await bank.site.start();
  const recorded = await studio.record(bank.site.url, async (page) => {
    await type(page.getByLabel('Payee'), 'Acme');
    await page.getByRole('button').click();
    await point(page.getByText(/was sent|Thank you/));
  });
  await recorded.hurry(2);
  return recorded.detail.id;
}

/** The host's children, which are its browser and Electron's helpers. Only the browser has this switch. */
function killBrowser(host: number): void {
  const lines = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8', maxBuffer: 1e8 }).split(
    '\n',
  );
  for (const [pid, parent] of lines
    .filter((line) => line.includes('--remote-debugging-pipe'))
    .map((line) => line.trim().split(/\s+/)))
    if (Number(parent) === host) process.kill(Number(pid), 'SIGKILL');
}

test(`${RUNS} runs with faults make no duplicate, and report nothing untrue`, async ({ studio }) => {
  const banks = STYLES.map((style) => new Bank(style));
  const flows: string[] = [];
  for (const bank of banks) flows.push(await record(studio, bank));
  const sample = <T>(arbitrary: fc.Arbitrary<T>): T[] => fc.sample(fc.noBias(arbitrary), { seed: SEED, numRuns: RUNS });
  const [planned, killPoints] = [sample(faults), sample(anyPoint)];
  const trials: Trial[] = [];

  const attempt = async (lane: number, number: number, fault: Fault | undefined): Promise<void> => {
    const [bank, { host }, pid] = [banks[lane] as Bank, studio, studio.cli.host()?.pid];
    const trial: Trial = { payee: `Payee ${number}`, bank, fault, id: '' };
    if (!pid) throw new Error('The host has ended.');
    bank.plan(fault, () => {
      if (fault?.kind === 'stop') void host.call('stopRun', { id: trial.id });
      else if (fault?.kind === 'kill browser') killBrowser(pid);
      else process.kill(pid, 'SIGKILL');
    });
    trial.id = (await host.call('startRun', { flowId: flows[lane] ?? '', inputs: { payee: trial.payee } })).id;
    trials.push(trial);
    // A host that was killed gives no answer.
    await host.call('waitForRun', { id: trial.id }).catch(() => undefined);
  };

  for (let round = 0; trials.length < RUNS; round++) {
    const end = Math.min(RUNS, trials.length + RUNS_IN_ROUND * banks.length);
    let next = trials.length;
    await Promise.all(
      banks.map(async (_, lane) => {
        while (next < end - banks.length) await attempt(lane, next, planned[next++]);
      }),
    );
    const kill: Fault = { kind: round % 2 ? 'kill host' : 'kill browser', at: killPoints[round] ?? 'after', times: 1 };
    const killer = (round >> 1) % (end - next);
    const last = Array.from({ length: end - next }, (_, lane) =>
      attempt(lane, next + lane, lane === killer ? kill : undefined),
    );
    await Promise.all(last);
    if (kill.kind === 'kill host') {
      await studio.cli.endHost('SIGKILL');
      await studio.connect();
    }
  }

  const counts: Record<string, Record<string, number>> = {};
  const wrong: string[] = [];
  for (const { payee, bank, fault, id } of trials) {
    const { status, problem, restarts }: Run = await studio.host.call('getRun', { id });
    const entries = bank.ledger.filter((entry) => entry === payee).length;
    const allowed = { done: [1], failed: [0], unknown: [0, 1], running: [] as number[] };
    // A run that is stopped after its change has been confirmed says so.
    const isTrue =
      status === 'stopped'
        ? entries === Number(/already done/.test(problem?.advice ?? ''))
        : allowed[status].includes(entries);
    if (!isTrue)
      wrong.push(`${bank.style} ${JSON.stringify(fault)}: ${status} with ${entries} entries. ${problem?.message}`);
    if (process.env.VERBOSE)
      console.log(
        bank.style,
        fault?.kind,
        fault?.at,
        fault?.times,
        status,
        entries,
        restarts?.length,
        problem?.message,
      );
    const outcome = status === 'unknown' ? `unknown, ${entries ? 'made' : 'not made'}` : status;
    for (const row of [fault?.kind ?? 'none', 'all']) {
      counts[row] ??= {};
      for (const column of ['runs', outcome, ...(restarts ? ['retried'] : [])])
        counts[row][column] = (counts[row][column] ?? 0) + 1;
    }
  }
  console.table(counts);
  await Promise.all(banks.map(({ site }) => site.stop()));
  expect(wrong).toEqual([]);
  expect(trials).toHaveLength(RUNS);
  // Calling every run unknown would pass the rest.
  expect(counts.slow?.done ?? 0).toBeGreaterThanOrEqual((counts.slow?.runs ?? 0) / 2);
  expect(counts['plain words']?.failed ?? 0).toBeGreaterThanOrEqual((counts['plain words']?.runs ?? 0) / 2);
});
