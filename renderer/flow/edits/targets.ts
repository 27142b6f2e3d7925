/** Which element a step acts on. */
import type { Input } from '../../../shared/inputs';
import type { Pointed } from '../../../shared/operations/recording';
import { type Effects, type Step, targetOf } from '../../../shared/steps';
import type { Held, Target } from '../../../shared/target';
import { inputsIn, literal, placeholder, soleInput } from '../../../shared/template';
import { holdsWord } from '../../../shared/words';
import { refuse } from './change';
import { exampleOf } from './inputs';

export function isInList({ entry, holds, place, fingerprint }: Target): boolean {
  return Boolean(entry ?? holds ?? place ?? fingerprint.row);
}

/** A name that the other rows share, such as "Edit", is not the entry's own. */
function entryOf({ entry, fingerprint: { name, role, toldBy } }: Target): NonNullable<Target['entry']> {
  return entry ?? { nameIsData: Boolean(name) && role !== 'button' && !toldBy?.includes('row') };
}

/** The text by which a person knows the recorded entry. */
export function entryText(target: Target): string {
  const { name, row } = target.fingerprint;
  return target.holds?.recorded ?? (entryOf(target).nameIsData ? name : undefined) ?? row?.[0] ?? name ?? '';
}

export type WhichEntry = 'recorded' | 'first' | 'only' | { holding: string };

/** Where the value had to stand when recorded, whether that is the rule now or not. */
export function heldOf({ entry, holds }: Target): Held | undefined {
  return entry?.held ?? (holds && { in: holds.in, parts: holds.parts, recorded: holds.recorded });
}

/** `asRecorded`: the text must stand where the recorded value stood. Otherwise that place is only remembered. */
export function withHolding(old: Target, text: string, asRecorded: boolean): Target {
  const { place: _place, ...target } = old;
  const held = heldOf(old);
  const { nameIsData } = entryOf(old);
  return asRecorded && held
    ? { ...target, entry: { nameIsData }, holds: { text, ...held } }
    : { ...target, entry: { nameIsData, held }, holds: { text, in: 'row' } };
}

/** Whether the recorded entry shows the value, but not where it showed the recorded one. */
function standsElsewhere(target: Target, value: string): boolean {
  const showing = (target.fingerprint.row ?? []).filter((text) => holdsWord(text, value));
  const recorded = heldOf(target)?.recorded;
  return recorded !== undefined && showing.length > 0 && !showing.some((text) => holdsWord(text, recorded));
}

export function withEntry(old: Target, which: WhichEntry, inputs: readonly Input[]): Target {
  if (typeof which !== 'string') {
    const isAnywhere = old.holds !== undefined && old.entry?.held !== undefined && !soleInput(which.holding);
    return withHolding(old, which.holding, !isAnywhere && !standsElsewhere(old, exampleOf(which.holding, inputs)));
  }
  const { holds: _holds, place: _place, ...target } = old;
  const entry = { ...entryOf(old), held: heldOf(old) };
  return which === 'recorded' ? { ...target, entry } : { ...target, entry, place: which };
}

/** Someone who typed "Acme" and then clicked in Acme's row means the row of whatever is typed. */
export function followInput(step: Step, name: string, value: string): Step {
  const target = targetOf(step);
  if (!target || !('target' in step) || target.place || !isInList(target)) return step;
  const texts = [target.fingerprint.name ?? '', ...(target.fingerprint.row ?? [])];
  const repeats = target.holds
    ? target.holds.text === literal(value)
    : value.length > 1 && texts.some((text) => holdsWord(text, value));
  if (!repeats) return step;
  const following = withHolding(target, placeholder(name), !standsElsewhere(target, value));
  return { ...step, target: { ...following, holds: following.holds && { ...following.holds, recorded: value } } };
}

function isSameList({ fingerprint: one }: Target, { fingerprint: other }: Target): boolean {
  return one.shape === other.shape || (one.row?.some((text) => other.row?.includes(text)) ?? false);
}

/** The new element, chosen in its list as the old one was. Outside a list there is nothing to choose among. */
function carryOver(old: Target, fresh: Target, inputs: readonly Input[]): Target {
  const value = old.holds && exampleOf(old.holds.text, inputs);
  const inName = value !== undefined && holdsWord(fresh.fingerprint.name ?? '', value);
  if (fresh.background || (!isInList(fresh) && !inName)) return fresh;
  if (old.place) return withEntry(fresh, old.place, inputs);
  // The recorder has seen where this very value stands.
  if (!old.holds || fresh.holds?.text === old.holds.text) return fresh;
  const { place: _place, ...target } = fresh;
  const { column } = old.fingerprint;
  const parts = old.holds.in === 'row' ? old.holds.parts : column ? [column] : undefined;
  return {
    ...target,
    entry: { nameIsData: inName || entryOf(fresh).nameIsData },
    holds: {
      text: old.holds.text,
      in: inName ? 'name' : 'row',
      parts: !inName && isSameList(old, fresh) ? parts : undefined,
      recorded: value || undefined,
    },
  };
}

/** How the page answered the old element can no longer be insisted on. Later steps still count on its tabs. */
export function loosen({ page, requests, background, lagMs, dialogs }: Effects): Effects {
  return {
    page: page === 'tab' || page === 'close' ? page : undefined,
    requests: requests?.map(({ required: _required, ...request }) => request),
    background,
    lagMs,
    dialogs,
  };
}

const NEVER_A_FIELD = /^(button|link|heading|cell|columnheader|img|checkbox|radio|table|row|list|listitem)$/;

/** The same deed on another element. */
export function withTarget(old: Step, pointed: Pointed, inputs: readonly Input[]): Step {
  if (!('target' in old) || !old.target) return old;
  const target = carryOver(old.target, pointed.target, inputs);
  const { tag, role, attributes } = target.fingerprint;
  // What was seen of one element, such as the question that it raises, is not true of another.
  const isNamesake = target.label === old.target.label;
  const effects = old.effects && { ...loosen(old.effects), dialogs: isNamesake ? old.effects.dialogs : undefined };
  const step = { ...old, target, effects, serves: isNamesake ? old.serves : undefined };
  const isNative = tag === 'select' || /^radio/.test(role);
  const named = inputsIn(target.label).length > 0 ? 'That' : `“${target.label}”`;
  if ((step.kind === 'type' || step.kind === 'secret') && (NEVER_A_FIELD.test(role) || tag === 'select')) {
    refuse(`${named} cannot be typed into. Point at a field.`);
  }
  switch (step.kind) {
    case 'click':
      return { ...step, at: undefined };
    case 'type':
      return {
        ...step,
        into: target.fingerprint.shape === old.target.fingerprint.shape ? step.into : undefined,
        spot: isNamesake || step.spot === 'start' ? step.spot : undefined,
      };
    case 'upload':
      return { ...step, viaChooser: attributes.type !== 'file' || undefined };
    case 'choose':
      return isNative ? step : { ...step, kind: 'pick', option: { role: 'option' } };
    case 'pick': {
      const { option, search, remove, ...rest } = step;
      if (isNative) return { ...rest, kind: 'choose' };
      const searchesItself = JSON.stringify(search?.target.locators) === JSON.stringify(old.target.locators);
      return {
        ...rest,
        option,
        remove,
        search: search && {
          ...search,
          target: searchesItself ? target : search.target,
          effects: loosen(search.effects),
        },
      };
    }
    default:
      return step;
  }
}
