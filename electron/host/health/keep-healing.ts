/** Carries what a run found by healing into the flow as it is now, which may have been edited since. */

import { isDeepStrictEqual } from 'node:util';
import { allSteps, type Flow } from '../../../shared/flow';
import type { Healing } from '../../../shared/healing';
import type { HealedView, HealingReview } from '../../../shared/operations/health';
import { AppError } from '../../../shared/problem';
import type { Reading } from '../../../shared/reading';
import type { Run } from '../../../shared/run';
import { type Step, targetsOf } from '../../../shared/steps';
import type { Target } from '../../../shared/target';
import { literal } from '../../../shared/template';
import { checkFlow } from '../../formats/flow-file';
import type { FlowStore } from '../../library/flows';

/** Stored values have no undefined properties, and their keys may have been put in another order. */
function isSame(one: unknown, other: unknown): boolean {
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  return isDeepStrictEqual(plain(one), plain(other));
}

/** `base` with each property that differs between `from` and `to` changed over, unless the user has edited it. */
function merged<T extends object>(base: T, from: T, to: T): T {
  const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])] as (keyof T)[];
  const changes = keys.filter((key) => isSame(base[key], from[key]) && !isSame(from[key], to[key]));
  return { ...base, ...Object.fromEntries(changes.map((key) => [key, to[key]])) };
}

/** Columns may have been renamed, moved or left out, so each is known by where it is read from. */
function mergedReading(base: Reading, from: Reading, to: Reading): Reading {
  const reading = merged(base, from, to);
  if (!('columns' in reading && 'columns' in base && 'columns' in from && 'columns' in to)) return reading;
  const columns = base.columns.map((column) => {
    const old = from.columns.find(
      ({ source, attribute }) => source === column.source && attribute === column.attribute,
    );
    const fresh = to.columns.find(({ name }) => name === old?.name);
    return old && fresh ? merged(column, old, fresh) : column;
  });
  return { ...reading, columns };
}

interface Side {
  target: Target;
  reading?: Reading;
}

const wordsOf = ({ fingerprint }: Target): string | undefined => fingerprint.name || fingerprint.nearby;
const readingOf = (step: Step | undefined): Reading | undefined => (step?.kind === 'read' ? step.reading : undefined);
const stepIn = (flow: Flow, id: string): Step | undefined => allSteps(flow).find((step) => step.id === id);

function sidesOf(ran: Flow, { stepId, index, target, reading }: Healing): { before: Side; after: Side } | undefined {
  const step = stepIn(ran, stepId);
  const old = step && targetsOf(step)[index];
  if (!old) return undefined;
  // A step's sentence should use the words that the site now shows.
  const label = old.label === wordsOf(old) && !old.holds ? literal(wordsOf(target) ?? old.label) : target.label;
  return {
    before: { target: old, reading: reading && readingOf(step) },
    after: { target: { ...target, label }, reading },
  };
}

/** The step's targets that are still this element, however the user has since said to choose among its like. */
function standing(flow: Flow, stepId: string, { target }: Side): Target[] {
  const step = stepIn(flow, stepId);
  const isIt = ({ locators, fingerprint }: Target): boolean =>
    isSame([locators, fingerprint], [target.locators, target.fingerprint]);
  return step ? targetsOf(step).filter(isIt) : [];
}

function isAt(flow: Flow, stepId: string, side: Side, other: Side): boolean {
  const reading = readingOf(stepIn(flow, stepId));
  const readsSo =
    !reading || !side.reading || !other.reading || isSame(reading, mergedReading(reading, other.reading, side.reading));
  return readsSo && standing(flow, stepId, side).length > 0;
}

function stateOf(flow: Flow, ran: Flow, run: Run, healing: Healing): HealedView['state'] {
  const sides = sidesOf(ran, healing);
  // It was a step of a renewed sign-in, which is no part of the flow.
  if (!sides) return 'edited';
  if (run.steps.find(({ id }) => id === healing.stepId)?.state !== 'done') return 'unproven';
  if (isAt(flow, healing.stepId, sides.after, sides.before)) return 'kept';
  return standing(flow, healing.stepId, sides.before).length > 0 ? 'open' : 'edited';
}

export function withHealings(flow: Flow, ran: Flow, run: Run, keep: boolean): Flow {
  const copy = structuredClone(flow);
  for (const healing of run.healings ?? []) {
    const sides = sidesOf(ran, healing);
    if (!sides || stateOf(flow, ran, run, healing) !== (keep ? 'open' : 'kept')) continue;
    const [from, to] = keep ? [sides.before, sides.after] : [sides.after, sides.before];
    for (const target of standing(copy, healing.stepId, from))
      Object.assign(target, merged(target, from.target, to.target));
    const step = stepIn(copy, healing.stepId);
    if (step?.kind === 'read' && from.reading && to.reading)
      step.reading = mergedReading(step.reading, from.reading, to.reading);
  }
  return copy;
}

export function reviewHealing(flows: FlowStore, run: Run): HealingReview {
  const detail = flows.list().some(({ id }) => id === run.flowId) ? flows.get(run.flowId) : undefined;
  const ran = detail && flows.version(run.flowId, run.version);
  const items = (run.healings ?? []).map((healing): HealedView => {
    const { stepId, index, target, pictureId } = healing;
    const old = ran && sidesOf(ran, healing)?.before.target;
    return {
      key: `${stepId} ${index}`,
      sentence: run.steps.find(({ id }) => id === stepId)?.sentence ?? '',
      // A thumbnail shows a step's own element, not the others that it looks for.
      before: { words: (old && wordsOf(old)) ?? '', pictureId: index === 0 ? detail?.thumbnails[stepId] : undefined },
      after: { words: wordsOf(target) ?? '', pictureId },
      state: detail && ran ? stateOf(detail.flow, ran, run, healing) : 'edited',
    };
  });
  if (!detail) return { items, tool: 'deleted' };
  return { items, tool: !detail.published ? 'unpublished' : detail.hasUnpublishedChanges ? 'behind' : 'same' };
}

/** Edits that the user has not published are never published along with it. */
export function keepHealing(flows: FlowStore, run: Run, { keep, publish }: { keep: boolean; publish: boolean }): void {
  const { id, flow, published, hasUnpublishedChanges } = flows.get(run.flowId);
  const changed = withHealings(flow, flows.version(id, run.version), run, keep);
  if (isSame(changed, flow))
    throw new AppError('usage', `There is nothing to ${keep ? 'keep' : 'undo'}: the flow has been changed meanwhile.`);
  flows.save(id, checkFlow(changed, 'usage'));
  if (publish && published && !hasUnpublishedChanges) flows.publish(id);
}
