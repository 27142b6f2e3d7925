/** Pictures of a tab without its secrets. Every picture that ShowOnce keeps or shows comes through here. */
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Masking from '../page/reading/masking';
import type { Redactor } from '../redact';
import type { World } from './world';

/** After looking at a page, its video waits this many times as long, so that a large page is not kept busy. */
const REST_FACTOR = 3;

/** For each run of text that holds a secret, by index, what to show. A secret can span several pieces. */
export function coverings(runs: string[][], redact: Redactor): Record<number, string[]> {
  const [pieces, wholes] = [redact(runs), redact(runs.map((run) => run.join('')))];
  return Object.fromEntries(
    runs.flatMap((run, index) => {
      const [own = [], whole = ''] = [pieces[index], wholes[index]];
      if (own.join('') !== whole) return [[index, [whole]]];
      return whole === run.join('') ? [] : [[index, own]];
    }),
  );
}

type Looking = Pick<World<Pick<typeof Masking, 'onShow'>>, 'frameIds' | 'call'>;
type Covering = Pick<World<typeof Masking>, 'frameIds' | 'call'>;

/** Undefined if the tab has no document just now. */
export async function showsSecret(world: Looking, redact: Redactor): Promise<boolean | undefined> {
  const frames = (await Promise.all(world.frameIds.map((id) => world.call(id, 'onShow')))).filter((shown) => !!shown);
  if (frames.length === 0) return undefined;
  return frames.some(({ text, hasBareField }) => hasBareField || redact(text) !== text);
}

async function shootCovered(world: Covering, redact: Redactor, shoot: () => Promise<Buffer>) {
  const { frameIds } = world;
  try {
    for (const frameId of frameIds) {
      const runs = await world.call(frameId, 'pictureTexts');
      if (runs) await world.call(frameId, 'coverSecrets', coverings(runs, redact));
    }
    const picture = await shoot();
    // The page may have drawn itself afresh, or given way to another, since it was covered.
    return (await showsSecret(world, redact)) ? undefined : picture;
  } finally {
    await Promise.all(frameIds.map((frameId) => world.call(frameId, 'uncoverSecrets')));
  }
}

const turns = new WeakMap<Covering, Promise<unknown>>();

/** Calls `shoot` while the secrets are covered. Undefined if the page keeps uncovering them. */
export function maskedPicture(
  world: Covering,
  redact: Redactor,
  shoot: () => Promise<Buffer>,
): Promise<Buffer | undefined> {
  const once = (): Promise<Buffer | undefined> => shootCovered(world, redact, shoot);
  // One picture's uncovering must not fall into another's taking.
  const picture = Promise.resolve(turns.get(world)).then(async () => (await once()) ?? once());
  turns.set(
    world,
    picture.catch(() => undefined),
  );
  return picture;
}

/** Video cannot be covered frame by frame. A frame is clean if no secret showed at the looks before and after it. */
export class VideoCheck {
  private wasClean = true;
  private rested: Promise<unknown> = Promise.resolve();
  private next?: Promise<boolean>;

  /** `look` says whether a secret shows now. */
  constructor(private readonly look: () => Promise<boolean | undefined>) {}

  /** Call it as a frame arrives. Answers come in the order of the frames. */
  isClean(): Promise<boolean> {
    this.next ??= this.rested.then(() => {
      this.next = undefined;
      const began = performance.now();
      const verdict = this.judge();
      this.rested = verdict.then(() => sleep(Math.min(1000, (performance.now() - began) * REST_FACTOR)));
      return verdict;
    });
    return this.next;
  }

  private async judge(): Promise<boolean> {
    const before = this.wasClean;
    this.wasClean = !((await this.look().catch(() => true)) ?? !before);
    return before && this.wasClean;
  }
}
