import { create } from 'zustand';
import { callerInputs, type Flow } from '../../../shared/flow';
import { type Input, isRequired, resolveValues, type Value, type Values } from '../../../shared/inputs';
import { LIMITS } from '../../../shared/limits';
import type { TestOptions } from '../../../shared/operations/runs';
import { type Problem, toProblem } from '../../../shared/problem';
import { DEFAULT_ROW_LIMIT, ROW_LIMIT_ARGUMENT, splitRowLimit, takesRowLimit } from '../../../shared/row-limit';
import type { Run } from '../../../shared/run';
import { call, on } from '../../host';
import { openFlow } from '../../shell/navigation';
import type { Editor } from '../editor';

interface Test extends Pick<TestOptions, 'pace' | 'upTo'> {
  /** What was typed over the examples. */
  typed: Values;
  /** By input name. */
  faults?: Record<string, string>;
  /** The row limit, as typed. */
  rows: string;
  starting?: boolean;
  /** The run waits before each step, until the person lets it run to its end. */
  stepping?: boolean;
  /** Why the run did not start. */
  problem?: Problem;
  run?: Run;
  /** The latest live picture, as base64. */
  live?: string;
}

const UNTRIED: Test = { typed: {}, rows: String(DEFAULT_ROW_LIMIT) };

/** By flow id. */
const useTests = create<Record<string, Test>>(() => ({}));

export function useTest(flowId: string): Test {
  return useTests((tests) => tests[flowId] ?? UNTRIED);
}

function testOf(flowId: string): Test {
  return useTests.getState()[flowId] ?? UNTRIED;
}

function update(flowId: string, change: Partial<Test>): void {
  useTests.setState({ [flowId]: { ...testOf(flowId), ...change } });
}

on('run', (run) => {
  if (run.caller.kind === 'test' && run.startedAt >= (testOf(run.flowId).run?.startedAt ?? 0))
    update(run.flowId, { run });
});
on('runPicture', ({ runId, jpeg }) => {
  const flowId = Object.values(useTests.getState()).find(({ run }) => run?.id === runId)?.run?.flowId;
  if (flowId) update(flowId, { live: jpeg });
});

/** Picks up a test that was started before this window opened and is still going. */
export async function resumeTest(flowId: string, runId: string): Promise<void> {
  const result = await call('getRun', { id: runId });
  if (result.ok && result.value.caller.kind === 'test' && !testOf(flowId).run)
    update(flowId, { run: result.value, stepping: result.value.pausedBefore !== undefined });
}

export function chooseOptions(flowId: string, options: Pick<Test, 'pace' | 'upTo'>): void {
  update(flowId, options);
}

/** Sets up a test of the whole flow, with these values if there are any, and puts the last one away. */
export function prepareTest(flowId: string, values?: Values): void {
  const cleared = { upTo: undefined, pace: undefined, faults: undefined, run: undefined, live: undefined };
  update(flowId, { ...cleared, ...(values && { typed: values }) });
}

/** Opens the Test tab, set to end after this step. */
export function offerTestUpTo(flowId: string, stepId: string): void {
  update(flowId, { upTo: stepId });
  openFlow(flowId, 'test');
}

/** The chosen step may have been deleted or switched off since. */
export function lastStepOf({ steps }: Flow, upTo: string | undefined): string | undefined {
  return steps.find(({ id, off }) => id === upTo && !off)?.id;
}

export function typeRows(flowId: string, rows: string): void {
  const { [ROW_LIMIT_ARGUMENT]: _corrected, ...faults } = testOf(flowId).faults ?? {};
  update(flowId, { rows, faults });
}

export async function goOn(run: Run, toTheEnd: boolean): Promise<void> {
  if (toTheEnd) update(run.flowId, { stepping: false });
  await call('continueRun', { id: run.id, toTheEnd });
}

export function typeValue(flowId: string, name: string, value: Value): void {
  const { typed, faults: { [name]: _corrected, ...faults } = {} } = testOf(flowId);
  update(flowId, { typed: { ...typed, [name]: value }, faults });
}

export function valueFor(input: Input, typed: Values): Value {
  return (Object.hasOwn(typed, input.name) ? typed[input.name] : undefined) ?? input.example;
}

/** An input that may be left out is left out when its field is empty. */
function givenFor(input: Input, typed: Values): Value | undefined {
  const value = valueFor(input, typed);
  return value === '' && !isRequired(input) ? undefined : value;
}

/** Marks each value that the flow would refuse. True when there is none. */
export function checkValues(flowId: string, flow: Flow): boolean {
  const faults: Record<string, string> = {};
  try {
    splitRowLimit(flow, { [ROW_LIMIT_ARGUMENT]: testOf(flowId).rows });
  } catch {
    faults[ROW_LIMIT_ARGUMENT] = `Type a whole number from 1 to ${LIMITS.rows}.`;
  }
  for (const input of callerInputs(flow)) {
    try {
      resolveValues([input], { [input.name]: givenFor(input, testOf(flowId).typed) });
    } catch (error) {
      faults[input.name] = toProblem(error).message;
    }
  }
  update(flowId, { faults });
  return Object.keys(faults).length === 0;
}

export async function startTest(editor: Editor): Promise<void> {
  const flowId = editor.id;
  const { starting, typed, rows, pace, upTo } = testOf(flowId);
  if (starting) return;
  update(flowId, { starting: true, stepping: pace === 'steps', problem: undefined, run: undefined, live: undefined });
  await editor.save();
  const flow = editor.store.getState().detail?.flow;
  const values = (flow ? callerInputs(flow) : []).map((input) => [input.name, givenFor(input, typed)]);
  const inputs = { ...Object.fromEntries(values), ...(flow && takesRowLimit(flow) && { [ROW_LIMIT_ARGUMENT]: rows }) };
  const started = await call('startRun', { flowId, inputs, watch: true, pace, upTo: flow && lastStepOf(flow, upTo) });
  // Events about the run may have overtaken this answer.
  const outcome = started.ok ? { run: testOf(flowId).run ?? started.value } : { problem: started.problem };
  update(flowId, { starting: false, ...outcome });
}
