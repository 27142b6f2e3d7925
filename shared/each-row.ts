/** Between "open this row and return these values" and "do that for each row". */
import { freeName, nameToWords } from './names';
import { columnsOf, givesRows, type Reading } from './reading';
import { type EachRow, MOST_EACH_FIELDS } from './rows';
import { type Step, type StepOf, templatesOf } from './steps';
import type { Target } from './target';
import { inputsIn, parseTemplate, toTemplate } from './template';
import { ACTION_WORDS, holdsWord } from './words';

const BACK_WORDS =
  /^(the )?(back|close|cancel|done|ok|return|dismiss|zurück|schließen|retour|fermer|volver|cerrar|voltar|fechar|indietro|chiudi|terug|sluiten|назад|закрыть|返回|关闭|戻る|閉じる|[×✕✖x←‹«<])(?![\p{L}\d])/iu;

/** Steps that only look about, and that the fold does without. */
function isIncidental({ kind }: Step): boolean {
  return kind === 'scroll' || kind === 'hover' || kind === 'wait';
}

function isPlain({ changes, download, off, onlyIf, forEach }: Step): boolean {
  return !changes && !download && !off && !onlyIf && !forEach;
}

function isField(step: Step | undefined): step is StepOf<'read'> {
  return step?.kind === 'read' && /^(text|markdown|panel)$/.test(step.reading.as) && isPlain(step);
}

function wayBack(step: Step | undefined, page: EachRow['page']): EachRow['back'] {
  if (!step || !isPlain(step)) return undefined;
  if (step.kind === 'history' && step.go === 'back') return { by: 'history' };
  if (step.kind === 'press' && step.key === 'Escape') return { by: 'escape' };
  if (step.kind === 'tab' && page === 'tab' && !step.effects) return { by: 'tab' };
  const isBack = step.kind === 'click' && BACK_WORDS.test(step.target.label);
  return isBack ? { by: 'click', target: step.target } : undefined;
}

/** The click that follows a list's read, if there is one. */
export function openerAfter(steps: Step[], readId: string): StepOf<'click'> | undefined {
  const next = steps
    .slice(steps.findIndex(({ id }) => id === readId) + 1)
    .find((step) => !isIncidental(step) && step.kind !== 'expect');
  return next?.kind === 'click' ? next : undefined;
}

/** A row's page is headed by that row's name, which must not be asked of the other rows' pages. */
function forAnyRow(target: Target, rowTexts: string[]): Target {
  const { toldBy = [], nearby, section, ...fingerprint } = target.fingerprint;
  const general = (text?: string): string | undefined =>
    rowTexts.some((own) => holdsWord(text ?? '', own)) ? undefined : text;
  const kept = { nearby: general(nearby), section: general(section) };
  const clues = toldBy.filter(
    (clue) => (clue !== 'nearby' && clue !== 'section') || kept[clue] === target.fingerprint[clue],
  );
  return { ...target, fingerprint: { ...fingerprint, ...kept, toldBy: clues.length > 0 ? clues : undefined } };
}

function asFields(reads: StepOf<'read'>[], list: Reading, rowTexts: string[]): EachRow['fields'] {
  const taken = columnsOf(list).map(({ name }) => name);
  const take = (wanted: string): string => {
    const name = freeName(wanted, (other) => taken.includes(other));
    taken.push(name);
    return name;
  };
  return reads.map(({ name, target: recorded, reading }) => {
    const target = forAnyRow(recorded, rowTexts);
    const label = nameToWords(name);
    if (reading.as !== 'panel') return { name: take(name), label, target, reading };
    const columns = reading.columns.map((column) => ({ ...column, name: take(column.name) }));
    return { name, label, target, reading: { ...reading, columns } };
  });
}

/** Undefined unless the read is of a list, and is followed by a click and by values that only are returned. */
export function foldEach(steps: Step[], readId: string): Step[] | undefined {
  const read = steps.find(({ id }) => id === readId);
  const click = openerAfter(steps, readId);
  if (read?.kind !== 'read' || !givesRows(read.reading) || read.each || !click || !isPlain(click)) return undefined;
  const page = click.effects?.page;
  if (page === 'close' || click.button === 'right' || click.effects?.dialogs) return undefined;
  let at = steps.indexOf(click) + 1;
  if (page === 'tab' && steps[at]?.kind === 'tab') at++;
  const reads: StepOf<'read'>[] = [];
  for (let step = steps[at]; step && (isField(step) || isIncidental(step)); step = steps[++at]) {
    if (isField(step)) reads.push(step);
  }
  const back = wayBack(steps[at], page);
  const rest = steps.slice(back ? at + 1 : at);
  // Without a way back, what follows is done on the one row's page.
  const staysThere = !back && rest.length > 0 && rest[0]?.kind !== 'open';
  const needsTab = page === 'tab' && rest.some(({ kind }) => kind === 'tab');
  const used = rest.flatMap(templatesOf).flatMap(inputsIn);
  if (reads.length === 0 || reads.length > MOST_EACH_FIELDS || staysThere || needsTab) return undefined;
  if (reads.some(({ name }) => used.includes(name))) return undefined;
  const { holds, place: _place, ...open } = click.target;
  // An input that chose the row must not be named by a step that no longer follows it.
  open.label = toTemplate(
    parseTemplate(open.label).map((part) => ('input' in part ? { text: holds?.recorded ?? '' } : part)),
  );
  const { name = '', role, row = [] } = open.fingerprint;
  const samples = columnsOf(read.reading).flatMap(({ sample }) => sample ?? []);
  // "View" is the same in every row, and is all that tells it from "Delete".
  open.entry ??= {
    nameIsData:
      open.fingerprint.name === undefined ||
      (!ACTION_WORDS.test(name) && name !== '' && (role !== 'button' || samples.some((text) => holdsWord(name, text)))),
  };
  const rowTexts = [...(open.entry.nameIsData ? [name] : []), ...row, ...samples].filter(({ length }) => length > 1);
  const each: EachRow = {
    open,
    doubleClick: click.count === 2 || undefined,
    page,
    lagMs: click.effects?.lagMs,
    back: back?.by === 'click' ? { ...back, target: forAnyRow(back.target, rowTexts) } : back,
    fields: asFields(reads, read.reading, rowTexts),
  };
  // They are about the list's first page, which the read will leave.
  const checks = steps.slice(steps.indexOf(read), steps.indexOf(click)).filter(({ kind }) => kind === 'expect');
  return [...steps.slice(0, steps.indexOf(read)), ...checks, { ...read, each }, ...rest];
}

/** "Only the first row": the steps as the person did them. */
export function unfoldEach(steps: Step[], readId: string): Step[] {
  const index = steps.findIndex(({ id }) => id === readId);
  const found = steps[index];
  if (found?.kind !== 'read' || !found.each) return steps;
  const { each: _each, ...read } = found;
  const { open, doubleClick, page, lagMs, back, fields } = found.each;
  const ids = steps.map(({ id }) => id);
  const id = (): string => {
    const free = freeName(`${readId.slice(0, 30)}_row`, (other) => ids.includes(other));
    ids.push(free);
    return free;
  };
  const names = steps.flatMap((step) => (step.kind === 'read' ? step.name : (step.download ?? [])));
  const before = steps.slice(0, index);
  const listTab = before.findLast((step) => step.kind === 'tab')?.index ?? 0;
  const newTab = before.filter(({ effects }) => effects?.page === 'tab').length + 1;
  const added: Step[] = [
    {
      id: id(),
      kind: 'click',
      target: { ...open, place: 'first' },
      count: doubleClick ? 2 : undefined,
      effects: { page, lagMs },
    },
  ];
  if (page === 'tab') added.push({ id: id(), kind: 'tab', index: newTab });
  for (const { name: wanted, target, reading } of fields) {
    const name = freeName(wanted, (other) => names.includes(other));
    names.push(name);
    added.push({ id: id(), kind: 'read', name, target, reading });
  }
  if (back?.by === 'history') added.push({ id: id(), kind: 'history', go: 'back' });
  if (back?.by === 'escape') added.push({ id: id(), kind: 'press', key: 'Escape' });
  if (back?.by === 'tab') added.push({ id: id(), kind: 'tab', index: listTab });
  if (back?.by === 'click') added.push({ id: id(), kind: 'click', target: back.target });
  return [...before, read, ...added, ...steps.slice(index + 1)];
}
