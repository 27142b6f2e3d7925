/** Times the ways of doing one task against each other, and checks every answer. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { countFrom, whole } from './figures';
import type { Task } from './task';
import type { Contender, Outcome } from './way';

export const ROUNDS = countFrom('BENCH_ROUNDS', 15);
/** What a way does after it has answered must not be charged to the next one. */
export const PAUSE_MS = countFrom('BENCH_PAUSE_MS', 400);
const WARM_UP_CALLS = 2;
export const LEARNING_CALLS = 8;

export interface Sample extends Outcome {
  ms: number;
  byShortcut: boolean;
}

export interface Score {
  samples: Sample[];
  definitionBytes?: number;
  /** How many calls ran the steps before the first that took a shortcut. */
  learntAfter?: number;
}

export async function race<Name extends string>(task: Task, contenders: Map<Name, Contender>) {
  let writes = 0;
  const time = async (name: Name, contender: Contender, turn: number): Promise<Sample> => {
    const input = task.input(task.writes ? writes++ : turn);
    await sleep(PAUSE_MS);
    const began = performance.now();
    const outcome = await contender.call(input);
    const ms = performance.now() - began;
    const truth = await task.truth(input);
    expect(truth).not.toEqual([]);
    expect(outcome.answer, `${task.title}, ${name}, “${input}”`).toEqual(truth);
    const run = await contender.lastRun?.();
    const byShortcut = (run as { shortcut?: { used: boolean } } | undefined)?.shortcut?.used === true;
    if (process.env.VERBOSE) {
      console.log(`${task.title}, ${name}, “${input}”: ${whole(ms)} ms${byShortcut ? ' by its shortcut' : ''}`);
      for (const { state, durationMs = 0, sentence } of run?.steps ?? [])
        if (state === 'done') console.log(`${whole(durationMs).padStart(8)} ms ${sentence}`);
    }
    return { ...outcome, ms, byShortcut };
  };

  const entries = [];
  for (const [name, contender] of contenders) {
    const score: Score = { samples: [], definitionBytes: contender.definitionBytes };
    const calls = name === 'shortcut' ? LEARNING_CALLS : WARM_UP_CALLS;
    let turn = 0;
    for (; turn < calls && score.learntAfter === undefined; turn++)
      if ((await time(name, contender, turn)).byShortcut) score.learntAfter = turn;
    entries.push({ name, contender, score });
  }
  for (let round = 0; round < ROUNDS; round++) {
    // The order turns, so that no way always comes first.
    const first = round % entries.length;
    for (const { name, contender, score } of [...entries.slice(first), ...entries.slice(0, first)])
      score.samples.push(await time(name, contender, WARM_UP_CALLS + round));
  }
  return new Map(entries.map(({ name, score }) => [name, score]));
}
