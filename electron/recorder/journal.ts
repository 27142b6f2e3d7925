/** What happened during a recording, in order. `compile` turns it into a flow. */
import { randomBytes } from 'node:crypto';
import type { Condition } from '../../shared/conditions';
import type { Reading } from '../../shared/reading';
import type { Effects, OptionKind } from '../../shared/steps';
import type { ElementTarget } from '../../shared/target';
import type { Exchange, SocketMessage } from '../browser/traffic';
import type { Action, PageFacts, Report, Subject } from '../page/protocol';

const DOUBLE_CLICK_MS = 600;

export type Deed =
  | Action
  | { kind: 'open'; url: string }
  | { kind: 'history'; go: 'back' | 'forward' | 'reload' }
  /** A check that a model made. With `until`, it waited. */
  | {
      kind: 'expect';
      is: Condition['is'];
      subject?: Subject;
      text?: string;
      reading?: Reading;
      until?: 'appears' | 'goes';
    }
  // These two are never reported, but gathered from several actions.
  | {
      kind: 'date';
      subject?: Subject;
      calendar?: Subject;
      date: string;
      format?: string;
      range?: { name: string; end: 'from' | 'to' };
    }
  | {
      kind: 'pick';
      subject: Subject;
      option: OptionKind;
      values: string[];
      multiple: boolean;
      remove: boolean;
      options?: string[];
      search?: { subject: Subject; length: number; effects: Effects };
    };

/** One thing that the person did. Times are on the clock of `performance.now`. */
export interface Entry {
  id: string;
  deed: Deed;
  /** For typing, the last keystroke. */
  at: number;
  tab: number;
  /** The tab's address at that moment, and the origin of the frame that it was done in. */
  url: string;
  origin: string;
  /** For `open` and `history`, of the page that they led to. */
  page?: PageFacts;
  frames?: ElementTarget[];
  /** After a choice, what the widget's box showed. */
  shown?: string;
  /** The page changed straight after this click or key, however long it was held. */
  isAnswered?: boolean;
  /** Undone, or done while paused. It stays, so that its effects are not credited to the step before. */
  void?: boolean;
}

export type Happening = { at: number; tab: number } & (
  | { kind: 'load' | 'route'; url: string }
  | { kind: 'tab' | 'close' | 'download' | 'chooser' }
  | { kind: 'reaction'; added: boolean; busy: boolean }
  | { kind: 'dialog'; dialog: NonNullable<Effects['dialogs']>[number] }
);

export interface Journal {
  entries: Entry[];
  happenings: Happening[];
  exchanges: Exchange[];
  socketMessages: SocketMessage[];
  lines: (Extract<Report, { type: 'lines' }> & { at: number; tab: number })[];
}

export function newStepId(): string {
  return randomBytes(4).toString('hex');
}

/** The id of the step that opens this entry's page, where compiling has to add one. */
export function pageStepId(entry: Entry): string {
  return `${entry.id}-at`;
}

export function subjectOf({ deed }: Entry): Subject | undefined {
  return 'subject' in deed ? deed.subject : undefined;
}

export function labelOf(entry: Entry): string {
  return subjectOf(entry)?.target.label ?? '';
}

function continues(last: Entry, entry: Entry): boolean {
  const [before, now] = [last.deed, entry.deed];
  const isSameElement = subjectOf(last)?.key === subjectOf(entry)?.key && last.tab === entry.tab;
  if (before.kind === 'click' && now.kind === 'click')
    return (
      // The first click may have redrawn the element, or put another in its place.
      (isSameElement || (!now.choice && last.url === entry.url && entry.at - last.at < DOUBLE_CLICK_MS)) &&
      now.count === 2 &&
      !before.count &&
      !before.choice &&
      !/next|prev|^[‹›<>+−-]$/i.test(labelOf(last))
    );
  if (before.kind !== now.kind || !isSameElement) return false;
  // Each scroll to the end of an endless list loads more, so each is a step.
  if (before.kind === 'scroll')
    return last.url === entry.url && !(before.toEnd && now.kind === 'scroll' && now.y > before.y);
  return now.kind === 'type' || now.kind === 'choose' || now.kind === 'check';
}

/** Adds an entry, or folds it into the last one: a word is many keystrokes and one step. Returns the entry that holds it. */
export function addEntry(entries: Entry[], entry: Entry): Entry {
  if ('viaLabel' in entry.deed && entry.deed.viaLabel && entries.at(-1)?.deed.kind === 'click') entries.pop();
  const last = entries.at(-1);
  if (!last || !!last.void !== !!entry.void || !continues(last, entry)) {
    // The first click of the two is a step already.
    if (entry.deed.kind === 'click') entry.deed = { ...entry.deed, count: undefined };
    entries.push(entry);
    return entry;
  }
  if (last.deed.kind === 'click') {
    last.deed = { ...last.deed, count: 2 };
    return last;
  }
  // The element is described as it was before the first of these.
  const subject = subjectOf(last);
  last.deed = subject && 'subject' in entry.deed ? { ...entry.deed, subject } : entry.deed;
  last.at = entry.at;
  return last;
}

export function isClickOrKey({ kind }: Deed): boolean {
  return kind === 'click' || kind === 'press';
}
