/** One page's part of the benchmark. It runs in the page: `showOnce` is replay's own bundle, and `playwright` its console API. */
import { describe } from '../../electron/page/describe';
import { fold, isVisible, ownText } from '../../electron/page/dom';
import type * as Agent from '../../electron/page/entries/agent';
import { rowPicksAround } from '../../electron/page/healing/lists';
import { isWhole } from '../../electron/page/healing/wholeness';
import { captionOf, isShown, nameOf, takesValue } from '../../electron/page/naming';
import { listsOnPage } from '../../electron/page/reading/page-lists';
import { panelAround } from '../../electron/page/reading/panel';
import { readFrom } from '../../electron/page/reading/read';
import { readingOf } from '../../electron/page/reading/suggest';
import { rowAround, textLeaves } from '../../electron/page/repeats';
import { rowParts } from '../../electron/page/row-parts';
import type { Reading } from '../../shared/reading';
import type { ElementTarget } from '../../shared/target';
import * as change from './mutations';
import { MARK, seeded, shuffled } from './mutations';

declare const showOnce: typeof Agent;
declare const playwright: { selector(element: Element): string; $$(selector: string): Element[] };

export type Verdict = 'found' | 'stopped' | 'wrong';
export interface Case {
  page: string;
  target: string;
  sort: Subject['sort'];
  kind: string;
  /** The target is no longer on the page, so stopping is right. */
  isGone: boolean;
  healing: Verdict;
  /** With only the fields that fingerprints had before healing. */
  older: Verdict;
  unhealed: Verdict;
  playwright: Verdict;
  /** For looking into a failure. */
  note?: string;
}

interface Subject {
  sort: 'control' | 'field' | 'entry' | 'value' | 'list';
  mark: string;
  target: ElementTarget;
  selector: string;
  isStrict: boolean;
  href?: string;
  reading?: Reading;
  value?: string;
  /** The mark of what holds its words, if that is another element. */
  caption?: string;
}

const PER_PAGE = { control: 14, field: 8, entry: 3, value: 4, list: 2 };
const WHOLE_PAGE = ['ids', 'classes', 'wrappers', 'order', 'tags'];
const CHANGING =
  /^(save|create|update|delete|remove|add|place|publish|generate|import|close|archive|transfer|confirm|apply|comment)\b/i;

const marked = (mark?: string): Element | null => document.querySelector(`[${MARK}="${mark}"]`);
/** The order of rows may be what changed. */
const sorted = (value: unknown): string =>
  JSON.stringify(
    Array.isArray(value)
      ? value.map((row) => JSON.stringify(row).replace(/\s/g, '')).sort()
      : String(value).replace(/\s/g, ''),
  );

/** The generator fails inside a form that has a field named "id". Role and name stand in there. */
function locatorFor(element: Element, { fingerprint: { role, name, tag } }: ElementTarget): string {
  try {
    return playwright.selector(element);
  } catch {
    return role && name ? `role=${role}[name=${JSON.stringify(name)}]` : tag;
  }
}

function subjectsOf(seed: string): Subject[] {
  const visible = (selector: string): Element[] =>
    shuffled([...document.body.querySelectorAll(selector)], seeded(seed + selector)).filter((element) => {
      const { width, height, right } = element.getBoundingClientRect();
      return isShown(element) && width > 4 && height > 4 && right > 0;
    });
  const subject = (sort: Subject['sort'], element: Element, reading?: Reading): Subject => {
    const target = describe(element, { testIdAttribute: 'data-testid', contentVaries: reading !== undefined });
    // Addresses go when links become buttons, so only what a list shows is compared.
    if (reading && 'columns' in reading) reading.columns = reading.columns.filter(({ attribute }) => !attribute);
    const outcome = reading && readFrom(element, reading);
    const value = outcome?.found === 'one' ? outcome.value : undefined;
    if (reading && 'columns' in reading && Array.isArray(value))
      for (const column of reading.columns) column.sample = value.find((row) => row[column.name])?.[column.name];
    const isStrict =
      element.matches('[type=password]') || (sort !== 'field' && CHANGING.test(target.fingerprint.name ?? ''));
    const href = element.matches('a[href]:not([href^="#"], [href=""])')
      ? (element.getAttribute('href') ?? '')
      : undefined;
    return {
      sort,
      mark: element.getAttribute(MARK) ?? '',
      target,
      selector: locatorFor(element, target),
      isStrict,
      href,
      reading,
      value: sorted(value),
    };
  };
  const pressed = visible('a[href], button, input[type=submit], summary, [role=tab]');
  const entries = pressed.slice(0, 25).flatMap((element) => {
    const around = rowAround(element);
    const [name, parts] = [nameOf(element), around && around.rows.length > 2 ? rowParts(around.row) : []];
    const others = around?.rows.filter((row) => row !== around.row) ?? [];
    const key = parts.find(({ text }) => text.length > 3 && !others.some((row) => row.textContent?.includes(text)));
    if (!key || parts.filter(({ text }) => /\p{L}/u.test(text)).length < 2 || element.closest('nav')) return [];
    const isShared = others.some((row) =>
      [...row.querySelectorAll(element.localName)].some((other) => nameOf(other) === name),
    );
    return isShared || name === key.text ? [{ element, key, isShared }] : [];
  });
  const followed = entries.slice(0, PER_PAGE.entry).map(({ element, key, isShared }): Subject => {
    const each = subject('entry', element);
    const holds = isShared ? { in: 'row' as const, parts: [key.part] } : { in: 'name' as const };
    return {
      ...each,
      target: {
        ...each.target,
        entry: { nameIsData: !isShared },
        holds: { ...holds, text: key.text, recorded: key.text },
      },
    };
  });
  const texts = visible('h1, h2, p, dd, td, span, strong').filter(
    (element) => ownText(element) && !element.closest('a, button, label, nav, footer'),
  );
  const values = texts
    .slice(0, 40)
    .filter((element) => captionOf(element) || (element.matches('h1, h2, p') && !rowAround(element)))
    .slice(0, PER_PAGE.value)
    .map((element) => {
      const caption = fold(captionOf(element));
      const holder = textLeaves(element.parentElement?.parentElement ?? element).find(
        (leaf) => caption !== '' && fold(ownText(leaf)) === caption,
      );
      return {
        ...subject('value', element, { as: 'text' }),
        caption: holder?.getAttribute(MARK) ?? undefined,
      };
    });
  const starts = shuffled(listsOnPage(), seeded(seed))
    .slice(0, 3)
    .flatMap(({ container }) => textLeaves(container).at(-1) ?? []);
  const labelled = texts.find((element) => element.matches('dd, td') && captionOf(element));
  const picks = [
    (labelled && panelAround(labelled)) ?? [],
    starts.flatMap((start) => rowPicksAround(start).slice(0, 1)),
  ].flat();
  const lists = picks
    .filter(
      (pick, at) =>
        (pick.as !== 'list' || pick.items.length > 1) &&
        !pick.element.querySelector('input:not([type=checkbox], [type=hidden])') &&
        picks.findIndex(({ element }) => element === pick.element) === at,
    )
    .slice(0, PER_PAGE.list)
    .map((pick) => subject('list', pick.element, readingOf(pick)));
  const controls = pressed
    .filter((element) => !followed.some(({ mark }) => marked(mark) === element))
    .slice(0, PER_PAGE.control);
  const fields = visible('input, select, textarea, [role=combobox]').filter(takesValue).slice(0, PER_PAGE.field);
  return [
    ...controls.map((element) => subject('control', element)),
    ...fields.map((element) => subject('field', element)),
    ...followed,
    ...values,
    ...lists,
  ];
}

function judge({ mark, href }: Subject, element: Element | undefined, isGone: boolean): Verdict {
  if (!element) return 'stopped';
  if (element.getAttribute(MARK) === mark) return isGone ? 'wrong' : 'found';
  // Another link to the very same address does what the target did.
  const isSameLink = href !== undefined && hrefs.get(element.getAttribute(MARK) ?? '') === href;
  return isSameLink ? (isGone ? 'stopped' : 'found') : 'wrong';
}

/** What a step ends up with, as `electron/replay/healing.ts` goes about it. */
function replay(subject: Subject, target: ElementTarget, isGone: boolean, mayHeal: boolean): [Verdict, unknown] {
  const { reading, isStrict } = subject;
  const heal = () =>
    mayHeal ? showOnce.heal(target, { isStrict, reading, values: [] }) : ({ found: 'none' } as const);
  if (!reading) {
    const state = showOnce.inspect({ target });
    const healed = state.found !== 'one' || state.isDoubtful ? heal() : undefined;
    const element =
      healed?.found === 'many'
        ? undefined
        : showOnce.element({ target: healed?.found === 'one' ? healed.target : target });
    return [judge(subject, element, isGone), `${state.found}/${healed?.found} ${element?.outerHTML.slice(0, 200)}`];
  }
  const first = showOnce.read(target, reading);
  const healed = isWhole(first, reading) ? undefined : heal();
  const outcome = healed?.found === 'one' ? showOnce.read(healed.target, healed.reading ?? reading) : first;
  const note = `${first.found}/${healed?.found} ${outcome.found === 'one' ? sorted(outcome.value).slice(0, 260) : ''} WANTED ${subject.value?.slice(0, 260)}`;
  // A run takes an absent list for an empty answer.
  const isEmpty = outcome.found === 'absent' || (outcome.found === 'one' && outcome.value.length === 0);
  if (isEmpty || outcome.found !== 'one') return [isEmpty && !isGone ? 'wrong' : 'stopped', note];
  const own = reading.as === 'text' && !isGone ? marked(subject.mark) : null;
  // A change of order can reach into the value's own text.
  if (own && JSON.stringify(readFrom(own, reading)) === JSON.stringify(outcome)) return ['found', note];
  // The same text in another place is the same answer.
  if (sorted(outcome.value) === subject.value)
    return [isGone ? (marked(subject.mark) ? 'wrong' : 'stopped') : 'found', note];
  return ['wrong', note];
}

function older({
  fingerprint: { rivals: _rivals, look: _look, ...fingerprint },
  ...target
}: ElementTarget): ElementTarget {
  return { ...target, fingerprint };
}

let hrefs = new Map<string, string | null>();

export function runTrials(page: string, css: string, seed: string): Case[] {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [sheet];
  for (const [index, element] of [...document.body.querySelectorAll('*')].entries())
    element.setAttribute(MARK, `${index}`);
  hrefs = new Map([...document.links].map((link) => [link.getAttribute(MARK) ?? '', link.getAttribute('href')]));
  const pristine = document.body.cloneNode(true);
  const rootClass = document.documentElement.className;
  const subjects = subjectsOf(seed + page);
  const cases: Case[] = [];
  const tryOut = (subject: Subject, kind: string, isGone: boolean): void => {
    const element = marked(subject.mark);
    // A change of markup can undo the styles that showed it.
    if (!isGone && !(element && isVisible(element))) return;
    const [healing, note] = replay(subject, subject.target, isGone, true);
    const { rivals, look } = subject.target.fingerprint;
    const [unhealed] = replay(subject, older(subject.target), isGone, false);
    const [old, oldNote] =
      rivals?.length || look || (healing === 'found' && unhealed !== 'found')
        ? replay(subject, older(subject.target), isGone, true)
        : [healing, note];
    const [located, another] = playwright.$$(subject.selector);
    cases.push({
      page,
      target: `${page} ${subject.mark}`,
      sort: subject.sort,
      kind,
      isGone,
      healing,
      older: old,
      unhealed,
      playwright: judge(subject, another ? undefined : located, isGone),
      note:
        healing === (isGone ? 'stopped' : 'found') && old !== 'wrong'
          ? undefined
          : JSON.stringify({
              note: old === 'wrong' ? oldNote : note,
              is: element?.outerHTML.slice(0, 260),
              strict: subject.isStrict,
              holds: subject.target.holds,
              ...subject.target.fingerprint,
            }),
    });
  };
  const redesign = (kinds: string[]): void => {
    const own = `${seed} ${page} ${kinds}`;
    document.body.replaceWith(pristine.cloneNode(true));
    document.documentElement.className = rootClass;
    if (kinds.includes('order')) change.changeOrder(own);
    if (kinds.includes('wrappers')) change.addWrappers(own);
    if (kinds.includes('tags')) change.changeTags(own);
    const withIds = kinds.includes('ids') ? change.changeIds(css, own) : css;
    const styles = kinds.includes('classes') ? change.changeClasses(withIds, own) : withIds;
    if (styles !== css) {
      document.adoptedStyleSheets = [new CSSStyleSheet()];
      document.adoptedStyleSheets[0]?.replaceSync(styles);
    }
  };
  const restore = (): void => {
    if (document.adoptedStyleSheets[0] !== sheet) document.adoptedStyleSheets = [sheet];
  };
  /** Changes one target, tries it, and puts its surroundings back. */
  const alone = (subject: Subject, kind: string, label: string): void => {
    const element = marked(subject.mark);
    const holder = subject.reading ? marked(subject.caption) : element;
    if (!element || !isVisible(element)) return;
    const labels = [
      holder,
      ...((element as HTMLInputElement).labels ?? []),
      document.getElementById(element.getAttribute('aria-labelledby')?.split(' ')[0] ?? ''),
    ];
    let box = element.parentElement ?? element;
    while (box.parentElement && labels.some((each) => each && (each === box || !box.contains(each))))
      box = box.parentElement;
    if (kind === 'look-alike' && box !== document.body) box = box.parentElement ?? box;
    const copy = box.cloneNode(true);
    const own = `${seed} ${page} ${subject.mark}`;
    const isData = subject.target.entry?.nameIsData === true;
    // What has no words of its own cannot have them changed, and the input of a dropdown is not all of it.
    const isWordless = subject.target.fingerprint.name === '';
    const isPart = element.parentElement?.closest('[role=combobox]');
    const isPossible = kind === 'removed' ? !isPart : !isWordless;
    const changes: Record<string, () => boolean> = {
      wording: () => holder !== null && change.reword(holder, own, isData),
      'look-alike': () => !subject.reading && !isData && change.addLookAlike(element, own),
      meaning: () => holder !== null && !isData && change.changeMeaning(holder, own),
      removed: () => element.remove() === undefined,
    };
    const isChanged = isPossible && changes[kind]?.();
    if (isChanged || label === 'mixture') tryOut(subject, label, kind === 'meaning' || kind === 'removed');
    box.replaceWith(copy);
  };
  const random = seeded(seed + page);
  const share = (count: number): Subject[][] => {
    const mixed = shuffled(subjects, random);
    return Array.from({ length: count }, (_, part) => mixed.filter((_each, at) => at % count === part));
  };
  // Each target meets one change of the whole page, one of its own, and one mixture.
  for (const [at, some] of share(WHOLE_PAGE.length).entries()) {
    const kind = WHOLE_PAGE[at] ?? '';
    redesign([kind]);
    for (const subject of some) tryOut(subject, kind, false);
    restore();
  }
  redesign([]);
  for (const [at, some] of share(4).entries()) {
    const kind = ['wording', 'look-alike', 'meaning', 'removed'][at] ?? '';
    for (const subject of some) alone(subject, kind, kind);
  }
  redesign(shuffled(WHOLE_PAGE, random).slice(0, 3));
  for (const [at, some] of share(5).entries()) {
    const kind = ['wording', 'look-alike', 'meaning', 'removed', 'none'][at] ?? '';
    for (const subject of some)
      alone(subject, kind, kind === 'meaning' || kind === 'removed' ? 'mixture, gone' : 'mixture');
  }
  return cases;
}
