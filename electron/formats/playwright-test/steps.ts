/** A flow's steps as the body of a test: each with its sentence, what it waits for, and when it is skipped. */
import type { Gap } from '../../../shared/operations/exports';
import { sentenceText } from '../../../shared/sentences';
import { blocksOf } from '../../../shared/step-order';
import { byKind, isCheck, namesTaken, type Step, targetOf, targetsOf } from '../../../shared/steps';
import { ACTIONS, block, GLANCE_MS, indented } from './actions';
import { expectation } from './checks';
import { locatorOf } from './locators';
import { comment, member, quote } from './quoting';
import { GAPS } from './remarks';
import { type Scope, Unwritable } from './scope';

const looksAtAnswer = (step?: Step): boolean =>
  !step || step.kind === 'read' || isCheck(step) || targetsOf(step).some(({ holds, place }) => holds || place);

/** What must be listened for before the action. Without it, a test could read old rows or end before a change is sent. */
function answersTo(step: Step, next: Step | undefined, scope: Scope): string[] {
  const { page, requests = [], dialogs = [], status, receipt } = step.effects ?? {};
  const isSent = /^(click|press|upload|drag|pick|choose|check|secret)$/.test(step.kind);
  const isAwaited = isSent || (step.kind === 'type' && (step.changes || looksAtAnswer(next)));
  const answers = dialogs
    .filter(({ type }) => type !== 'beforeunload')
    .map(({ accept, text }) => (accept && text !== undefined ? scope.text(text) : String(accept)));
  const required = requests.filter((request) => request.required && isAwaited && !status && !step.download);
  const loads = page === 'load' && isSent && !step.download && !targetOf(step)?.frames?.length;
  const loading = (): string =>
    status
      ? "page.waitForEvent('domcontentloaded')"
      : scope.call('nextPage', 'page', ...(receipt?.path ? ['{ redirects: true }'] : []));
  return [
    ...(answers.length > 0 ? [scope.call('answerDialogs', 'page', `[${answers.join(', ')}]`)] : []),
    ...required.map(({ method, address }) => scope.call('answerTo', 'page', quote(method), quote(address))),
    ...(loads ? [loading()] : []),
    ...(step.download
      ? ["page.waitForEvent('download').then(async (file) => expect(await file.failure()).toBeNull())"]
      : []),
  ];
}

function acting(step: Step, next: Step | undefined, scope: Scope): string[] {
  const lines = byKind(ACTIONS, step, scope);
  const answers = answersTo(step, next, scope);
  if (answers.length === 0) return lines;
  if (step.kind === 'type') {
    // Some sites act on a key, and some when the field is left.
    lines.push("await page.keyboard.press('End');");
    if (step.changes || next?.kind !== 'click') lines.push("await page.keyboard.press('Tab');");
  }
  const [only = '', ...rest] = lines;
  const action =
    rest.length === 0 && only.startsWith('await ')
      ? [`${only.slice('await '.length, -1)},`]
      : ['(async () => {', ...indented(lines), '})(),'];
  return ['await Promise.all([', ...indented([...answers.map((answer) => `${answer},`), ...action]), ']);'];
}

function guardsOf(step: Step, scope: Scope): string[] {
  const target = step.optional ? targetOf(step) : undefined;
  const mayBeUnread = namesTaken(step.kind === 'stop' ? { ...step, message: '' } : step).filter((name) =>
    scope.flow.steps.some(
      (each) => each.kind === 'read' && each.name === name && !scope.inputs.has(name) && (each.onlyIf || each.optional),
    ),
  );
  const checks = [
    step.onlyIf && expectation(step.onlyIf, scope, { ms: GLANCE_MS }),
    target && `${locatorOf(target, scope)}.waitFor({ timeout: ${GLANCE_MS} })`,
  ];
  return [
    ...mayBeUnread.map((name) => `${member('read', name)} !== undefined`),
    ...checks.flatMap((check) => (check ? `(await ${scope.call('holds', check)})` : [])),
  ];
}

function leftOut(step: Step): string | undefined {
  if (step.kind !== 'read') return undefined;
  if (step.each) return GAPS.eachRow;
  const goesOn = step.more && step.more.by !== 'auto' && step.more.by !== 'never';
  return goesOn ? GAPS.moreRows : undefined;
}

/** Adds what it cannot write to `gaps`. */
export function writeSteps(steps: Step[], signIn: boolean, scope: Scope, gaps: Gap[]): string[] {
  const write = (step: Step): string[] => {
    const [number, sentence] = [steps.indexOf(step) + 1, sentenceText(step)];
    const name = `${signIn ? 'Sign-in step' : 'Step'} ${number}`;
    const heading = ['', comment(`${name}: ${sentence}`), ...(step.note ? [comment(`Note: ${step.note}`)] : [])];
    if (step.off) return [...heading, '// This step is switched off.'];
    const next = steps.slice(number).find(({ off }) => !off);
    let lines: string[];
    try {
      lines = acting(step, next, scope);
      const why = leftOut(step);
      if (why) gaps.push({ number, signIn, sentence, why, stops: false });
      if (why) lines.unshift(comment(`WRITTEN IN PART. ${why}`));
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
      gaps.push({ number, signIn, sentence, why: error.message, stops: true });
      lines = [comment(`NOT WRITTEN. ${error.message}`), `${scope.call('notWritten', quote(name))};`];
    }
    const guards = guardsOf(step, scope);
    const condition = guards.length === 1 && guards[0]?.startsWith('(') ? guards[0] : `(${guards.join(' && ')})`;
    return [...heading, ...(guards.length > 0 ? block(`if ${condition}`, lines) : lines)];
  };
  return blocksOf(steps).flatMap(({ forEach, steps: together }) => {
    scope.list = forEach;
    const lines = together.flatMap(write);
    scope.list = undefined;
    if (!forEach) return lines;
    // Steps name tabs by number, so each item starts with the tabs that the first one had.
    const body = together.some(({ kind }) => kind === 'tab')
      ? ['const [start, count] = [page, tabs.length];', ...lines, 'page = start;', 'tabs.length = count;']
      : lines.slice(1);
    return ['', ...block(`for (const item of ${member('inputs', forEach)})`, body)];
  });
}
