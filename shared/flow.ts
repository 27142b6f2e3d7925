import { z } from 'zod';
import { isWebAddress, originOf } from './address';
import { Input, inputFault, isRequired } from './inputs';
import { LIMITS } from './limits';
import { FIXED_TOOL_NAMES, NAME_PATTERN, NAME_RULE, RESERVED_RESULT_NAMES } from './names';
import { AppError } from './problem';
import { resultsOf } from './results';
import { Name } from './schema';
import { orderFaults, readsValue } from './step-order';
import { mapTemplates, namesUsed, Step } from './steps';
import { inputsIn, parseTemplate, toTemplate } from './template';

export const FLOW_FORMAT = 'showonce-flow';
export const FLOW_FORMAT_VERSION = 1;
export const DEFAULT_TIME_LIMITS = { stepSeconds: 30, runSeconds: 600 } as const;

export const ToolName = Name.refine(
  (name) => !FIXED_TOOL_NAMES.includes(name),
  'That name belongs to one of ShowOnce’s own tools.',
);
const Site = z
  .string()
  .refine((site) => isWebAddress(site) && originOf(site) === site, 'A site is written like https://example.com.');

function accepts(check: () => unknown): boolean {
  try {
    check();
    return true;
  } catch {
    return false;
  }
}

const FlowShape = z.strictObject({
  format: z.literal(FLOW_FORMAT),
  formatVersion: z.literal(FLOW_FORMAT_VERSION),
  /** The tool's name. */
  name: ToolName,
  title: z.string().trim().min(1, 'The title is empty.').max(LIMITS.titleChars),
  description: z.string().max(LIMITS.descriptionChars),
  /** The origins that a run may visit. The first is the flow's own. */
  sites: z.array(Site).min(1).max(100),
  inputs: z.array(Input).max(LIMITS.inputs),
  /** Run only when the saved session no longer holds. */
  signIn: z.strictObject({ account: z.string().max(500), steps: z.array(Step).min(1).max(100) }).optional(),
  /** The origin that asks for a password in the browser's own prompt, and the name to give it. */
  httpAuth: z.strictObject({ site: Site, account: z.string().max(500) }).optional(),
  steps: z.array(Step).min(1, 'A flow needs at least one step.').max(LIMITS.steps),
  /** What could not be recorded. Shown until the user dismisses it. */
  notices: z.array(z.string().max(2000)).max(20).optional(),
  /** The user's own word on whether it only reads. Overrides the steps' `changes`. */
  readOnly: z.boolean().optional(),
  /** Its runs need not wait for others on the same sign-in. It counts only for a flow that only reads. */
  sideBySide: z.boolean().optional(),
  browser: z.strictObject({
    width: z.int().min(100).max(10_000),
    height: z.int().min(100).max(10_000),
    locale: z.string().refine((locale) => accepts(() => new Intl.Locale(locale)), 'That is not a language code.'),
    timeZone: z
      .string()
      .refine((timeZone) => accepts(() => new Intl.DateTimeFormat('en', { timeZone })), 'That is not a time zone.'),
    /** Run in a window, for sites that refuse headless browsers. */
    visible: z.boolean(),
  }),
  timeLimits: z.strictObject({ stepSeconds: z.int().min(1).max(3600), runSeconds: z.int().min(1).max(86_400) }),
});
export type Flow = z.infer<typeof FlowShape>;

function firstRepeat(names: string[]): string | undefined {
  return names.find((name, index) => names.indexOf(name) !== index);
}

export function resultNameOf(step: Step): string | undefined {
  return step.download ?? (step.kind === 'read' ? step.name : undefined);
}

/** The faults that involve more than one field. */
function* faultsOf(flow: Flow): Generator<string> {
  const steps = allSteps(flow);
  const inputNames = flow.inputs.map((input) => input.name);
  const results = resultsOf(flow);
  const named: [string, string[]][] = [
    ['steps have the id', steps.map((step) => step.id)],
    ['inputs are named', inputNames],
    // Those that are switched off keep their names.
    ['results are named', flow.steps.flatMap((step) => resultNameOf(step) ?? [])],
    ...results.map((result): [string, string[]] => ['columns are named', (result.columns ?? []).map((c) => c.name)]),
  ];
  for (const [what, names] of named) {
    const repeat = firstRepeat(names);
    if (repeat) yield `Two ${what} “${repeat}”.`;
  }
  for (const { name } of results) {
    if (RESERVED_RESULT_NAMES.includes(name)) yield `A result cannot be named “${name}”: every reply uses that name.`;
  }
  for (const input of flow.inputs) {
    const fault = inputFault(input);
    if (fault) yield fault;
  }
  yield* orderFaults(flow);
}

export const Flow = FlowShape.superRefine(
  (flow, context) => {
    for (const message of faultsOf(flow)) context.addIssue({ code: 'custom', message });
  },
  { when: (payload) => payload.issues.length === 0 },
);

export function allSteps(flow: Flow): Step[] {
  return [...(flow.signIn?.steps ?? []), ...flow.steps];
}

export function isReadOnly(flow: Flow): boolean {
  return flow.readOnly ?? !flow.steps.some((step) => step.changes && !step.off);
}

/** A step that only hands a value in is no reason to ask for that value. */
function namesNeeded(step: Step): string[] {
  return namesUsed({ ...step, serves: undefined });
}

/** The inputs as a run takes them. One that only switched-off steps use is not demanded, and is still accepted. */
export function runInputs(flow: Flow): Input[] {
  const steps = allSteps(flow);
  if (!steps.some((step) => step.off)) return flow.inputs;
  const idle = new Set(steps.filter((step) => step.off).flatMap(namesUsed));
  for (const name of steps.filter((step) => !step.off).flatMap(namesNeeded)) idle.delete(name);
  return flow.inputs.map((input) => (idle.has(input.name) && isRequired(input) ? { ...input, optional: true } : input));
}

/** The inputs that callers fill in. */
export function callerInputs(flow: Flow): Input[] {
  return runInputs(flow).filter((input) => input.fixed === undefined);
}

/** Whether an input or a result has this name. A new one of either must not. */
export function isNameTaken({ inputs, steps }: Pick<Flow, 'inputs' | 'steps'>, name: string): boolean {
  return inputs.some((input) => input.name === name) || steps.some((step) => resultNameOf(step) === name);
}

function renameUses(step: Step, from: string, to: string): Step {
  const renamed = mapTemplates(step, (template) =>
    toTemplate(parseTemplate(template).map((part) => ('input' in part && part.input === from ? { input: to } : part))),
  );
  return renamed.forEach === from ? { ...renamed, forEach: to } : renamed;
}

/** Renames an input, in every step that uses it too. Throws if steps could then not tell it from a result. */
export function renameInput(flow: Flow, from: string, to: string): Flow {
  if (from !== to && flow.steps.some((step) => readsValue(step) && step.name === to))
    throw new AppError('usage', `A result is already named “${to}”.`);
  const inSteps = (steps: Step[]): Step[] => steps.map((step) => renameUses(step, from, to));
  return {
    ...flow,
    inputs: flow.inputs.map((input) => (input.name === from ? { ...input, name: to } : input)),
    steps: inSteps(flow.steps),
    ...(flow.signIn && { signIn: { ...flow.signIn, steps: inSteps(flow.signIn.steps) } }),
  };
}

/** Renames what a step reads or downloads, in every step that uses it too. Throws if the name will not do. */
export function renameResult(flow: Flow, from: string, to: string): Flow {
  if (from === to) return flow;
  // Checked first, because a bad name that is written into a step would turn into plain text.
  if (!NAME_PATTERN.test(to)) throw new AppError('usage', NAME_RULE);
  const isInput = (name: string): boolean => flow.inputs.some((input) => input.name === name);
  if (isInput(to) && flow.steps.some((step) => readsValue(step) && step.name === from))
    throw new AppError('usage', `An input is already named “${to}”.`);
  const steps = flow.steps.map((original): Step => {
    const step = isInput(from) ? original : renameUses(original, from, to);
    if (step.download === from) return { ...step, download: to };
    return step.kind === 'read' && step.name === from ? { ...step, name: to } : step;
  });
  return { ...flow, steps };
}

export function removeUnusedInputs(flow: Flow): Flow {
  const used = new Set(allSteps(flow).flatMap(namesNeeded));
  const steps = flow.steps.map((step) =>
    inputsIn(step.serves ?? '').every((name) => used.has(name)) ? step : { ...step, serves: undefined },
  );
  return { ...flow, steps, inputs: flow.inputs.filter((input) => used.has(input.name)) };
}

/** Removes a step of the task, and the inputs that no other step uses. */
export function removeStep(flow: Flow, stepId: string): Flow {
  return removeUnusedInputs({ ...flow, steps: flow.steps.filter((step) => step.id !== stepId) });
}
