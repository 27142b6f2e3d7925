/** Which step sends a field's value to the site, going by how the page answered while it was recorded. */
import { type Step, targetOf } from './steps';

export function fillsField({ kind }: Step): boolean {
  return /^(type|choose|pick|date|check|upload)$/.test(kind);
}

export function changesPage({ kind, effects }: Step): boolean {
  return /^(open|history|tab)$/.test(kind) || effects?.page !== undefined;
}

/** A field's own requests may only fetch suggestions. A link or an entry of a list takes no field along. */
export function sends(step: Step): boolean {
  const { page, requests = [], socket } = step.effects ?? {};
  if (fillsField(step)) return Boolean(step.changes || page || requests.some(({ required }) => required));
  if (step.kind !== 'click' && step.kind !== 'press') return false;
  if (step.changes || step.download || requests.some(({ required }) => required)) return true;
  return !goesElsewhere(step) && Boolean(page || socket || requests.length > 0);
}

function goesElsewhere(step: Step): boolean {
  if (step.kind === 'open' || step.kind === 'history') return true;
  if (step.kind !== 'click' || !step.effects?.page) return false;
  const { entry, fingerprint } = step.target;
  const hasAddress = /^(?!#|javascript:)./i.test(fingerprint.attributes.href ?? '');
  return fingerprint.role !== 'button' && (entry !== undefined || hasAddress);
}

/** The page may have taken a value in without asking the site, as a filter does. */
export function mayTakeIn(step: Step): boolean {
  const { lagMs, busy, socket, requests } = step.effects ?? {};
  if (step.kind === 'click' || step.kind === 'press') return sends(step) || !goesElsewhere(step);
  return fillsField(step) && (sends(step) || Boolean(lagMs !== undefined || busy || socket || requests));
}

function showsFields(step: Step): boolean {
  const isField = /^(input|textarea|select|output)$/.test(targetOf(step)?.fingerprint.tag ?? '');
  return step.kind === 'read' && (isField || step.reading.as === 'picture');
}

/** The steps from a field's on that could send its value, and the step by which it is too late. */
function chances(field: Step, steps: readonly Step[]): { within: Step[]; end?: Step } {
  const later = steps.slice(steps.indexOf(field)).filter((step) => !step.off);
  const end = later.find(
    (step) => (step.kind === 'read' && !showsFields(step)) || (goesElsewhere(step) && !sends(step)),
  );
  return { within: end ? later.slice(0, later.indexOf(end)) : later, end };
}

export function senderOf(field: Step, steps: readonly Step[]): Step | undefined {
  return fillsField(field) && !field.off ? chances(field, steps).within.find(sends) : undefined;
}

/** Set if nothing sends the field's value in time. `before` is the step that reads the page or leaves it. */
export function unsent(field: Step, steps: readonly Step[]): { before?: Step } | undefined {
  if (!fillsField(field) || field.off) return undefined;
  const { within, end } = chances(field, steps);
  if (within.some(field.lostSender ? sends : (step) => mayTakeIn(step) || showsFields(step))) return undefined;
  // A form can be read before it is sent, so long as sending it then has a purpose.
  const rest = end?.kind === 'read' ? steps.slice(steps.indexOf(end)).filter((step) => !step.off) : [];
  const next = rest.find((step) => sends(step) || goesElsewhere(step));
  if (!next || !sends(next)) return { before: end };
  const isUsedLater = next.download || rest.slice(rest.indexOf(next)).some(({ kind }) => kind === 'read');
  return next.changes || (isUsedLater && !field.lostSender) ? undefined : { before: end };
}

/** Marks the fields whose sender an edit took away, which the steps that remain would not show. */
export function markLostSenders(before: readonly Step[], after: readonly Step[]): Step[] {
  return after.map((step) => {
    if (!fillsField(step) || step.off) return step;
    const { lostSender, ...unmarked } = step;
    if (senderOf(step, after)) return lostSender ? unmarked : step;
    const old = before.find(({ id }) => id === step.id);
    const sender = old && senderOf(old, before);
    const isLost = sender && !chances(step, after).within.some(({ id }) => id === sender.id);
    return isLost ? { ...step, lostSender: true } : step;
  });
}

/** The step that leads to the page on which this one is done. */
export function leaderOf(step: Step, steps: readonly Step[]): Step | undefined {
  return steps.slice(0, steps.indexOf(step)).findLast((each) => !each.off && changesPage(each));
}
