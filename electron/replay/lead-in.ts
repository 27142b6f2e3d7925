import type { BrowserContext } from 'playwright';
import type { Flow } from '../../shared/flow';
import type { Values } from '../../shared/inputs';
import { AppError, type Problem, toProblem } from '../../shared/problem';
import type { RunResult } from '../../shared/run';
import { readsValue } from '../../shared/step-order';
import type { Step } from '../../shared/steps';
import type { PageScripts } from '../browser/scripts';
import { within } from '../browser/session';
import type { Redactor } from '../redact';
import type { FilePlaces } from './files';
import type { Keyring } from './keyring';
import { Stage, type TabSource } from './stage';
import type { RunContext } from './step-context';
import { Task } from './task';

const COOKIES_TIMEOUT_MS = 2000;

export interface LeadIn {
  flow: Flow;
  /** The last step to do. */
  last: Step;
  values: Values;
  keyring: Keyring;
  context: BrowserContext;
  source: TabSource;
  scripts: PageScripts;
  files: FilePlaces;
  signal: AbortSignal;
  onStep(id: string): void;
  /** One that has its first tab, and that the caller goes on using. */
  stage?: Stage;
  /** Results are read too, one row of each, to learn whether they still can be. */
  triesResults?: boolean;
  /** If it throws, the step is not begun. */
  beforeStep?(step: Step): Promise<void>;
}

function isOnlyReturned(step: Step): boolean {
  return step.kind === 'read' && !readsValue(step);
}

/** Replays a flow's first steps in a browser that a person takes over afterwards. Its tabs stay open, whatever happens. */
export async function playLeadIn(leadIn: LeadIn): Promise<{ stage: Stage; result: RunResult; problem?: Problem }> {
  const { last, values, keyring, context, source, scripts, files } = leadIn;
  // Nobody gets the results, and reading a list through would leave it on some later page.
  const steps = leadIn.flow.steps.map((step) =>
    isOnlyReturned(step) && !leadIn.triesResults ? { ...step, off: true } : step,
  );
  const flow = { ...leadIn.flow, steps };
  const redactor = async (): Promise<Redactor> =>
    keyring.redactor((await within(COOKIES_TIMEOUT_MS, context.cookies())) ?? []);
  const stage = leadIn.stage ?? new Stage({ context, flow, scripts, source, redactor });
  const ended = new AbortController();
  const run: RunContext = {
    flow,
    values,
    stage,
    files,
    signal: AbortSignal.any([leadIn.signal, ended.signal]),
    result: {},
    partial: new Set(),
    rowLimit: 1,
    secretFor: (step) => keyring.secretFor(step),
    redactor,
  };
  const task = new Task(run, keyring, {
    onStep: (id, state) => state === 'running' && leadIn.onStep(id),
    beforeStep: leadIn.beforeStep,
    onWrite: () => undefined,
  });
  try {
    if (!leadIn.stage) await stage.openTab();
    await task.run(keyring.hasSession, last.id);
    return { stage, result: run.result };
  } catch (error) {
    const { code, ...texts } = toProblem(error);
    const redact = await redactor();
    const mayBeDone = task.writes.some(({ answered }) => !answered);
    // The usual advice is about running the flow again.
    const advice = mayBeDone
      ? 'That step changes something, and may have been done. Check before you repeat it.'
      : undefined;
    return { stage, result: run.result, problem: { ...redact(texts), code, advice, stepId: task.step?.id } };
  } finally {
    ended.abort(new AppError('stopped', 'The person has taken over.'));
    if (!leadIn.stage) await stage.release();
  }
}
