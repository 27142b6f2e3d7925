/** Turning what was observed into steps. */
import { splitSeparators } from '../../shared/additions';
import type { Condition } from '../../shared/conditions';
import { recogniseDate } from '../../shared/dates';
import { type Input, valueText } from '../../shared/inputs';
import { LIMITS } from '../../shared/limits';
import { freeName, toName } from '../../shared/names';
import { topicOf } from '../../shared/questions';
import type { RunResult } from '../../shared/run';
import { ONE_TIME_CODE } from '../../shared/secret-names';
import { type Effects, type Step, targetOf } from '../../shared/steps';
import type { Target } from '../../shared/target';
import { fillTemplate, literal } from '../../shared/template';
import type { Secret } from '../library/sign-ins';
import type { Action, Subject } from '../page/protocol';
import { InputCollector } from './inputs';
import { type Deed, type Entry, labelOf, subjectOf } from './journal';
import { nameResult } from './naming';
import { hadEffect } from './noise';
import { carries, type Observed } from './observe';
import type { Prior } from './prior';
import { namedReading } from './reads';
import { markServing } from './serving';
import { changesSomething, receiptFor } from './writes';

type Body<S = Step> = S extends Step ? Omit<S, 'id'> : never;

function labelText(entry: Entry): string {
  return fillTemplate(labelOf(entry), () => '');
}

/** Whether a double click did only what one click does: it left the page, or sent its change once. */
function isHabit({ effects, exchanges }: Observed, { fingerprint }: Target, changes: boolean): boolean {
  if (effects.page) return changes || fingerprint.role === 'link';
  const writes = exchanges.filter(({ method }) => method !== 'GET').map(({ url }) => url);
  return changes && new Set(writes).size === writes.length;
}

/** Builds the steps of a task, or of a sign-in, whose values are never inputs. */
export class StepBuilder {
  readonly steps: Step[] = [];
  readonly secrets: Record<string, Secret> = {};
  readonly previews: RunResult = {};
  private readonly collector: InputCollector;
  /** The recording's number for each tab that replay will have, in replay's order. */
  private readonly tabs: number[];
  private tab?: number;
  /** Values that have been entered and not yet sent by a click or a key. */
  private unsent: { value: string; fallback?: () => void }[] = [];
  private choiceLoadedSomething = false;
  private lastEnteredAt?: number;

  constructor(
    private readonly purpose: 'task' | 'sign-in',
    private readonly sites: string[],
    /** Passwords typed anywhere in the recording. */
    private readonly passwords: string[],
    /** The tabs that pages opened, with the time of each. */
    private readonly popups: { at: number; tab: number }[],
    private readonly prior?: Prior,
    declared?: Input[],
  ) {
    this.collector = new InputCollector(prior, declared);
    this.tabs = [...(prior?.tabs ?? [])];
    this.tab = prior?.tab;
  }

  get inputs(): InputCollector['inputs'] {
    return this.collector.inputs;
  }

  build(all: Observed[]): this {
    // The steps before have already led to the page that the recording begins on.
    const first = all[0]?.entry.deed;
    const items = first?.kind === 'open' && first.url === this.prior?.url ? all.slice(1) : all;
    this.lastEnteredAt = items.findLast(({ entry }) =>
      /^(type|choose|pick|date|open)$/.test(entry.deed.kind),
    )?.entry.at;
    for (const [index, item] of items.entries()) this.add(item, items.slice(index + 1));
    for (const { fallback } of this.unsent) fallback?.();
    markServing(this.steps, items);
    const last = items.at(-1);
    const opened = this.tabs.at(-1);
    // The result is in the tab that the last step opened, or in the one that is left when it closed its own.
    if (last?.effects.page === 'tab' && opened !== undefined) this.goToTab(opened, last.entry, 'end');
    if (last?.effects.page === 'close') this.goToTab(this.tabs[0] ?? 0, last.entry, 'end');
    return this;
  }

  private get stepsSoFar(): Step[] {
    return [...(this.prior?.steps ?? []), ...this.steps];
  }

  private goToTab(tab: number, { id, page }: Entry, suffix: string): void {
    const isNew = !this.tabs.includes(tab);
    if (isNew) this.tabs.push(tab);
    if (this.tab !== undefined && this.tab !== tab) {
      this.steps.push({
        id: `${id}-${suffix}`,
        kind: 'tab',
        index: this.tabs.indexOf(tab),
        pageTitle: page?.title,
        effects: isNew ? { page: 'tab' } : undefined,
      });
    }
    this.tab = tab;
  }

  private add(item: Observed, later: Observed[]): void {
    const { entry } = item;
    this.goToTab(entry.tab, entry, 'tab');
    const body = this.bodyOf(entry);
    const isTask = this.purpose === 'task';
    const changes = isTask && changesSomething(item, later, this.sites);
    const effects = this.withRequired(item, changes);
    const subject = subjectOf(entry);
    if (changes && !subject?.inCookieNotice) effects.receipt = receiptFor(item, this.sites);
    // Some people double-click everything. Replayed, that could send a form twice.
    if (body.kind === 'click' && subject?.nature === 'control' && isHabit(item, body.target, changes))
      body.count = undefined;
    // A click on plain text that did nothing to be seen was probably idle, and other values show other text.
    const isIdle = body.kind === 'click' && subject?.nature === 'blank' && !hadEffect(item);
    this.steps.push({
      id: entry.id,
      ...body,
      pageTitle: entry.page?.title || undefined,
      effects: Object.values(effects).some((value) => value !== undefined) ? effects : undefined,
      changes: (changes && !subject?.inCookieNotice) || undefined,
      download: isTask && item.downloaded ? this.nameDownload() : undefined,
      optional: isIdle || body.kind === 'hover' || (subject?.inCookieNotice && body.kind !== 'read') || undefined,
    });
    if (/^(choose|pick)$/.test(entry.deed.kind) && (effects.page || effects.requests))
      this.choiceLoadedSomething = true;
    const popup = effects.page === 'tab' ? this.popups.find(({ at }) => at >= entry.at) : undefined;
    if (popup) this.tabs.push(popup.tab);
  }

  private nameDownload(): string {
    const name = freeName('file', (taken) => taken in this.previews);
    this.previews[name] = [];
    return name;
  }

  /** The request that sends a value must come again, or the page would still show what it showed before. */
  private withRequired({ entry: { deed }, effects: observed, expected }: Observed, changes: boolean): Effects {
    const effects = structuredClone(observed);
    const require = (index: number): void => {
      const request = effects.requests?.[index];
      if (request) request.required = true;
    };
    const carrying = (value: string): number => expected.findIndex((exchange) => carries(exchange, value));
    if (changes) require(expected.findIndex(({ method }) => method !== 'GET'));
    if (deed.kind === 'type' && !deed.field.secret)
      this.unsent.push({ value: deed.value, fallback: () => require(carrying(deed.value)) });
    if (deed.kind === 'click' || (deed.kind === 'press' && deed.key === 'Enter')) {
      for (const { value, fallback } of this.unsent) {
        if (effects.page === 'load') continue;
        if (carrying(value) >= 0) require(carrying(value));
        else fallback?.();
      }
      this.unsent = [];
    }
    for (const dialog of effects.dialogs ?? []) {
      const label = topicOf(
        dialog.message,
        this.inputs.map(({ example }) => valueText(example)),
      );
      const offer = (example: string): string =>
        this.collector.offer(label, { type: 'text', example, description: `The answer to “${label}”.` });
      dialog.text &&= this.purpose === 'task' ? offer(dialog.text) : literal(dialog.text);
    }
    return effects;
  }

  /** Whether the last thing done was to type a value, or to send one. */
  private isAfterSearch(): boolean {
    const done = this.stepsSoFar
      .filter(({ kind }) => !/^(scroll|wait|read|choose|check|expect|until)$/.test(kind))
      .slice(-2);
    return this.collector.hasValues && done.some(({ kind }) => kind === 'type') && !done.some(({ changes }) => changes);
  }

  private targetOf(subject: Subject, { frames }: Entry): Target {
    return { ...this.collector.follow(subject, this.isAfterSearch()), frames };
  }

  private valueOf(action: Extract<Action, { kind: 'type' | 'choose' | 'check' }>): string {
    if (this.purpose === 'task' && !action.subject.inCookieNotice)
      return this.collector.templateFor(action, this.choiceLoadedSomething);
    return literal(String(action.kind === 'check' ? action.checked : action.value));
  }

  private secretStep(deed: Extract<Action, { kind: 'type' }>, entry: Entry): Body {
    const target = { ...deed.subject.target, frames: entry.frames };
    // A site's flows share their secrets, so one that is this task's own needs a name of its own.
    const isSignIn = this.purpose === 'sign-in' && deed.field.secret === 'password' && !this.secrets.password;
    const own = isSignIn ? 'password' : `${toName(target.label, 'secret').slice(0, 30)}_${entry.id.slice(0, 4)}`;
    const secret = deed.field.secret === 'code' ? ONE_TIME_CODE : own;
    this.secrets[secret] = { value: deed.value, site: entry.origin };
    return { kind: 'secret', target, secret, site: entry.origin };
  }

  private readStep(deed: Extract<Action, { kind: 'read' }>, entry: Entry): Body {
    const { subject, text, more } = deed;
    const { reading, preview } = namedReading(deed);
    // The page of one entry is headed by that entry's name.
    const isOfOneEntry = this.stepsSoFar.some((step) => targetOf(step)?.entry);
    const inputs = [...(this.prior?.flow.inputs ?? []), ...this.inputs];
    // In a later step, a name that an input has too would mean the input.
    const mayBeUsed = text !== undefined && entry.at < (this.lastEnteredAt ?? 0);
    const taken = [
      ...Object.keys(this.previews),
      ...[...(mayBeUsed ? inputs : []), ...(this.prior?.picked ?? [])].map(({ name }) => name),
    ];
    const name = deed.name ?? nameResult(subject, reading, isOfOneEntry ? undefined : entry.page, inputs, taken);
    this.previews[name] = preview;
    // The caption or heading above a result may repeat the search.
    const target = { ...this.targetOf(subject, entry), label: name.replace(/_/g, ' ') };
    if (mayBeUsed) this.collector.picked.add({ name, text, reading });
    return { kind: 'read', target, name, reading, more };
  }

  private checkStep({ is, subject, text = '', reading, until }: Extract<Deed, { kind: 'expect' }>, entry: Entry): Body {
    const [target, template] = [subject && this.targetOf(subject, entry), this.collector.textTemplate(text)];
    let condition: Condition = target ? { is: 'element', target } : { is: 'text', text: template };
    if (target && is === 'value') condition = { is, target, value: template };
    if (target && reading) condition = { is: 'list', target, reading };
    return until ? { kind: 'until', condition, it: until } : { kind: 'expect', condition };
  }

  private bodyOf(entry: Entry): Body {
    const { deed } = entry;
    switch (deed.kind) {
      case 'open':
        return { kind: 'open', url: this.collector.addressTemplate(deed.url).slice(0, LIMITS.addressChars) };
      case 'history':
        return deed;
      case 'click': {
        const { subject, choice: _choice, ...rest } = deed;
        return { ...rest, target: this.targetOf(subject, entry) };
      }
      case 'hover':
        return { kind: 'hover', target: this.targetOf(deed.subject, entry) };
      case 'drag':
        return {
          kind: 'drag',
          target: this.targetOf(deed.subject, entry),
          at: deed.at,
          to: this.targetOf(deed.to, entry),
          toAt: deed.toAt,
        };
      case 'pick': {
        const { subject, option, values, multiple, remove, options, search } = deed;
        const target = this.targetOf(subject, entry);
        const value =
          remove && this.purpose === 'task'
            ? this.collector.offerRemoval(labelText(entry), values)
            : this.valueOf({ kind: 'choose', subject, value: multiple ? values : (values[0] ?? ''), options });
        return {
          kind: 'pick',
          target,
          value,
          option,
          remove: remove || undefined,
          search: search && {
            target: { ...search.subject.target, frames: entry.frames },
            length: search.length,
            effects: search.effects,
          },
        };
      }
      case 'date': {
        const target = deed.subject && this.targetOf(deed.subject, entry);
        return {
          kind: 'date',
          target,
          value: this.collector.offerDate(
            (deed.range && `${fillTemplate(deed.range.name, () => '')} ${deed.range.end}`) ||
              labelText(entry) ||
              deed.calendar?.target.fingerprint.nearby ||
              'Date',
            deed.date,
          ),
          format: deed.format,
          calendar: deed.calendar && { ...deed.calendar.target, frames: entry.frames },
        };
      }
      case 'upload': {
        const target = this.targetOf(deed.subject as Subject, entry);
        const label = /^(upload|choose|browse|select|attach|click|add|the )/i.test(labelText(entry))
          ? 'File'
          : labelText(entry);
        return {
          kind: 'upload',
          target,
          value: this.collector.offerFiles(label, deed.names),
          viaChooser: deed.viaChooser,
        };
      }
      case 'type': {
        const isSecret =
          deed.field.secret !== undefined || (this.purpose === 'task' && this.passwords.includes(deed.value));
        if (isSecret && deed.value !== '') return this.secretStep(deed, entry);
        const target = this.targetOf(deed.subject, entry);
        const { type, hint } = deed.field;
        const isPicked = this.collector.picked.equalTo({ type: 'text', example: deed.value }) !== undefined;
        const date =
          this.purpose === 'task' && !isPicked && /^(text|tel)$/.test(type) && !deed.append
            ? recogniseDate(deed.value, hint)
            : undefined;
        if (date)
          return {
            kind: 'type',
            target,
            value: this.collector.offerDate(labelText(entry), date.iso),
            format: date.format,
          };
        const into = type === 'boxes' || type === 'editor' ? type : undefined;
        if (!deed.append) return { kind: 'type', target, value: this.valueOf(deed), into };
        const [lead, words, trail] = splitSeparators(deed.value);
        const value = lead + this.valueOf({ ...deed, value: words }) + trail;
        return { kind: 'type', target, value, append: true, spot: deed.inserted?.spot, into };
      }
      case 'choose':
      case 'check':
        return { kind: deed.kind, target: this.targetOf(deed.subject, entry), value: this.valueOf(deed) };
      case 'press':
        return { kind: 'press', key: deed.key, target: deed.subject && this.targetOf(deed.subject, entry) };
      case 'scroll':
        return {
          kind: 'scroll',
          target: deed.subject && this.targetOf(deed.subject, entry),
          x: deed.x,
          y: deed.y,
          toEnd: deed.toEnd || undefined,
        };
      case 'wait':
        return { kind: 'wait', target: this.targetOf(deed.subject, entry) };
      case 'expect':
        return this.checkStep(deed, entry);
      case 'read':
        return this.readStep(deed, entry);
    }
  }
}
