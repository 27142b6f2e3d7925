import { create } from 'zustand';
import { callerInputs } from '../../../shared/flow';
import { type Input, isRequired, resolveValues, type Value, type Values } from '../../../shared/inputs';
import { type Problem, toProblem } from '../../../shared/problem';
import type { Run } from '../../../shared/run';
import { call, on } from '../../host';
import type { Editor } from '../editor';

interface Test {
  /** What was typed over the examples. */
  typed: Values;
  /** By input name. */
  faults?: Record<string, string>;
  starting?: boolean;
  /** Why the run did not start. */
  problem?: Problem;
  run?: Run;
  /** The latest live picture, as base64. */
  live?: string;
}

const UNTRIED: Test = { typed: {} };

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
  if (result.ok && result.value.caller.kind === 'test' && !testOf(flowId).run) update(flowId, { run: result.value });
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
export function checkValues(flowId: string, inputs: Input[]): boolean {
  const faults: Record<string, string> = {};
  for (const input of inputs) {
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
  if (testOf(flowId).starting) return;
  update(flowId, { starting: true, problem: undefined, run: undefined, live: undefined });
  await editor.save();
  const flow = editor.store.getState().detail?.flow;
  const values = (flow ? callerInputs(flow) : []).map((input) => [input.name, givenFor(input, testOf(flowId).typed)]);
  const started = await call('startRun', { flowId, inputs: Object.fromEntries(values), watch: true });
  // Events about the run may have overtaken this answer.
  const outcome = started.ok ? { run: testOf(flowId).run ?? started.value } : { problem: started.problem };
  update(flowId, { starting: false, ...outcome });
}
