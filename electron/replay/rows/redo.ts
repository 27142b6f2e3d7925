/** Getting a list back that the site has forgotten, as many forget a search when one of its rows is opened. */
import { isCheck, type Step } from '../../../shared/steps';
import { StepRunner } from '../step';
import type { ShownList } from './shown-list';

function leadsOn(step: Step): boolean {
  return !step.off && step.kind !== 'read' && (!isCheck(step) || step.kind === 'until');
}

/** Does the steps that led to the list again, from the last address that was opened. False if one of them must not be repeated. */
export async function redoSteps({ context, step }: ShownList): Promise<boolean> {
  const { steps, readOnly } = context.flow;
  const before = steps
    .slice(
      0,
      steps.findIndex(({ id }) => id === step.id),
    )
    .filter(leadsOn);
  const due = before.slice(
    Math.max(
      0,
      before.findLastIndex(({ kind }) => kind === 'open'),
    ),
  );
  const isUnsafe = ({ kind, changes, download, effects, forEach }: Step): boolean =>
    (changes && readOnly !== true) ||
    download !== undefined ||
    /^(tab|upload|history)$/.test(kind) ||
    /^(tab|close)$/.test(effects?.page ?? '') ||
    (forEach !== undefined && forEach !== step.forEach);
  if (readOnly === false || due.some(isUnsafe)) return false;
  // An address that differs only after its # would not load afresh.
  await context.stage.current.page.goto('about:blank');
  const runner = new StepRunner(context);
  const { values, rowLimit } = context;
  for (const [index, each] of due.entries()) {
    context.renewDeadline();
    await runner.perform({
      step: each,
      following: [...due.slice(index + 1), step],
      endsItem: false,
      stops: [],
      scope: { values, result: {}, rowLimit },
      changes: false,
      onBegin: () => undefined,
      onProgress: () => undefined,
    });
  }
  context.renewDeadline();
  return true;
}
