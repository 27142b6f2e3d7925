/** The way out of the page: builds reports and hands them to the host. */

import { givesRows } from '../../../shared/gives-rows';
import type { RowsReading } from '../../../shared/reading';
import { asBackground, type Box } from '../../../shared/target';
import { isBackground } from '../background';
import { ChangeWatcher } from '../changes';
import { describe } from '../describe';
import { boxOf, clip, closest, fold, isVisible, lineage, queryAll, squash, textOf } from '../dom';
import { isField, nameOf } from '../naming';
import { onlyDismisses } from '../overlays/overlay';
import { type Action, BINDING_NAME, type CaptureState, type PageFacts, type Report, type Subject } from '../protocol';
import { rowAround, rowTexts } from '../repeats';
import { loneEntryAround, rowParts } from '../row-parts';
import { isInFirstRow, listAt, listPagedBy } from '../rows/recorded';
import { isSecretField } from '../secrets';
import { loadingSigns, offersSignIn, passwordFields } from '../signs';

const REACTION_BATCH_MS = 30;
const AFTERWARDS_MS = 500;
const ANSWER_MS = 700;
const RECENT_ELEMENTS = 40;

export class Reporter {
  state: CaptureState = { mode: 'recording', testIdAttribute: 'data-testid', canUndo: false, status: '' };
  toolbarBox: () => Box | undefined = () => undefined;
  /** The elements last clicked or typed in, oldest first. */
  readonly recent: Element[] = [];
  private pending: (() => void)[] = [];
  private readonly documentKey = Math.random().toString(36).slice(2);
  private readonly keys = new WeakMap<Element, string>();
  private keyCount = 0;
  private returned?: { key: string; reading: RowsReading };
  /** Runs while an answer to the last gesture is awaited. A page that is slow to answer holds this timer up too. */
  private answerTimer?: ReturnType<typeof setTimeout>;
  private reaction?: { at: number; added: boolean };
  private readonly watcher = new ChangeWatcher((added) => this.react(added));

  send(report: Report): void {
    (globalThis as unknown as Record<string, ((json: string) => void) | undefined>)[BINDING_NAME]?.(
      JSON.stringify(report),
    );
  }

  /** Call when a gesture begins, before the page has answered it. */
  begin(element?: Element): void {
    this.flush();
    this.flushReaction();
    this.awaitAnswer(false);
    this.watcher.reset(element);
  }

  /** `since` is when the gesture began, on the clock of `performance.now`. */
  act(action: Action, since = performance.now()): void {
    const page = this.pageFacts();
    if (action.kind === 'read' && givesRows(action.reading))
      this.returned = { key: action.subject.key, reading: action.reading };
    this.send({ type: 'action', action, page, origin, agoMs: performance.now() - since });
    this.awaitAnswer(action.kind === 'click' || action.kind === 'press');
  }

  /** Runs once the page has had a moment to take the gesture in, or before the next one at the latest. */
  afterwards(work: () => void): void {
    this.pending.push(work);
    setTimeout(() => this.pending.includes(work) && this.flush(), AFTERWARDS_MS);
  }

  flush(): void {
    for (const work of this.pending.splice(0)) work();
  }

  remember(element: Element): void {
    if (this.recent.includes(element)) this.recent.splice(this.recent.indexOf(element), 1);
    if (this.recent.push(element) > RECENT_ELEMENTS) this.recent.shift();
  }

  keyOf(element: Element): string {
    const key = this.keys.get(element) ?? `${this.documentKey}-${this.keyCount++}`;
    this.keys.set(element, key);
    return key;
  }

  notice(text: string): void {
    this.send({ type: 'notice', text });
  }

  subject(element: Element, options: { isBlank?: boolean; contentVaries?: boolean } = {}): Subject {
    const target = describe(element, {
      testIdAttribute: this.state.testIdAttribute,
      contentVaries: options.contentVaries,
    });
    const around = options.contentVaries ? undefined : rowAround(element);
    const isEmptyPart = options.isBlank === true && isBackground(element);
    const entry = around?.row ?? (options.contentVaries || options.isBlank ? undefined : loneEntryAround(element));
    const name = fold(nameOf(element));
    const hasNamesake = (row: Element): boolean =>
      row !== around?.row && queryAll(element.localName, row).some((other) => fold(nameOf(other)) === name);
    const { returned } = this;
    const list = returned && lineage(element).find((at) => this.keys.get(at) === returned.key);
    return {
      target: isEmptyPart ? asBackground(target) : target,
      key: this.keyOf(element),
      box: boxOf(element),
      nature: isField(element) && !element.hasAttribute('readonly') ? 'field' : options.isBlank ? 'blank' : 'control',
      row: around && {
        texts: rowTexts(around.row),
        count: around.rows.length,
        sharedName: around.rows.slice(0, 10).some(hasNamesake),
      },
      parts: entry && rowParts(entry),
      list: options.contentVaries ? (options.isBlank ? undefined : listAt(element)) : listPagedBy(element),
      inFirstRow: list && isInFirstRow(element, list, returned.reading),
      isChrome:
        closest(element, 'nav, [role=navigation], [role=tablist], [role=menubar]') !== undefined ||
        (!around && element.matches('button, input, [role=button]')),
      inCookieNotice: onlyDismisses(element),
    };
  }

  pageFacts(): PageFacts {
    const heading = queryAll('h1').findLast(isVisible);
    const isExposed = (field: Element): boolean =>
      field instanceof HTMLInputElement &&
      field.type !== 'password' &&
      field.value !== '' &&
      isVisible(field) &&
      isSecretField(field);
    return {
      title: clip(squash(document.title), 200),
      heading: heading ? clip(textOf(heading), 200) : '',
      width: innerWidth,
      height: innerHeight,
      locale: navigator.language,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      offersSignIn: offersSignIn(),
      asksPassword: passwordFields().length > 0,
      showsSecret: queryAll('input').some(isExposed),
      toolbar: this.toolbarBox(),
    };
  }

  private awaitAnswer(isAwaited: boolean): void {
    clearTimeout(this.answerTimer);
    this.answerTimer = isAwaited ? setTimeout(() => this.awaitAnswer(false), ANSWER_MS) : undefined;
  }

  private react(added: boolean): void {
    if (this.answerTimer !== undefined) this.send({ type: 'answered' });
    this.awaitAnswer(false);
    if (this.reaction) {
      this.reaction.added ||= added;
      return;
    }
    this.reaction = { at: performance.now(), added };
    setTimeout(() => this.flushReaction(), REACTION_BATCH_MS);
  }

  private flushReaction(): void {
    if (!this.reaction) return;
    const { at, added } = this.reaction;
    this.reaction = undefined;
    const busy = loadingSigns().length > 0;
    this.send({ type: 'reaction', added, busy, agoMs: performance.now() - at });
  }
}

/** Playwright sets a select or a date by script. While the host does that, the field's `input` counts as a person's. */
let vouched: Element | undefined;

export function vouchFor(field: Element | undefined): void {
  vouched = field;
}

/** Hears an event before the page does, and only if a person caused it. A page cannot make `isTrusted` true. */
export function onTrusted<K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void): void {
  const heard = (event: WindowEventMap[K]): unknown =>
    (event.isTrusted || (type === 'input' && vouched && event.composedPath()[0] === vouched)) && listener(event);
  const listen = (): void =>
    addEventListener(type, heard, { capture: true, passive: type === 'wheel' || type === 'touchmove' });
  listen();
  // `document.open`, with which editors fill their frames, removes every listener. Adding one twice does nothing.
  new MutationObserver(listen).observe(document, { childList: true });
}
