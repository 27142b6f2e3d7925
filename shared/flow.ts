import { z } from 'zod';
import { isWebAddress, originOf } from './address';
import { Input, inputFault } from './inputs';
import { LIMITS } from './limits';
import { FIXED_TOOL_NAMES, RESERVED_RESULT_NAMES } from './names';
import { resultsOf } from './results';
import { Name } from './schema';
import { mapTemplates, Step, templatesOf } from './steps';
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
  steps: z.array(Step).min(1, 'A flow needs at least one step.').max(LIMITS.steps),
  /** The user's own word on whether it only reads. Overrides the steps' `changes`. */
  readOnly: z.boolean().optional(),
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

/** The faults that involve more than one field. */
function* faultsOf(flow: Flow): Generator<string> {
  const steps = allSteps(flow);
  const inputNames = flow.inputs.map((input) => input.name);
  const results = resultsOf(flow);
  const named: [string, string[]][] = [
    ['steps have the id', steps.map((step) => step.id)],
    ['inputs are named', inputNames],
    ['results are named', results.map((result) => result.name)],
    ...results.map((result): [string, string[]] => ['columns are named', (result.columns ?? []).map((c) => c.name)]),
  ];
  for (const [what, names] of named) {
    const repeat = firstRepeat(names);
    if (repeat) yield `Two ${what} “${repeat}”.`;
  }
  for (const { name } of results) {
    if (RESERVED_RESULT_NAMES.includes(name)) yield `A result cannot be named “${name}”: every reply uses that name.`;
  }
  for (const name of steps.flatMap(templatesOf).flatMap(inputsIn)) {
    if (!inputNames.includes(name)) yield `A step uses the input “${name}”, which the flow does not have.`;
  }
  for (const input of flow.inputs) {
    const fault = inputFault(input);
    if (fault) yield fault;
  }
  if (flow.steps[0]?.kind !== 'open') yield 'The first step must open an address.';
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
  return flow.readOnly ?? !flow.steps.some((step) => step.changes);
}

/** The inputs that callers fill in. */
export function callerInputs(flow: Flow): Input[] {
  return flow.inputs.filter((input) => input.fixed === undefined);
}

/** Renames an input, in every step that uses it too. */
export function renameInput(flow: Flow, from: string, to: string): Flow {
  const rename = (template: string): string =>
    toTemplate(parseTemplate(template).map((part) => ('input' in part && part.input === from ? { input: to } : part)));
  const inSteps = (steps: Step[]): Step[] => steps.map((step) => mapTemplates(step, rename));
  return {
    ...flow,
    inputs: flow.inputs.map((input) => (input.name === from ? { ...input, name: to } : input)),
    steps: inSteps(flow.steps),
    ...(flow.signIn && { signIn: { ...flow.signIn, steps: inSteps(flow.signIn.steps) } }),
  };
}

/** Removes a step of the task, and the inputs that no other step uses. */
export function removeStep(flow: Flow, stepId: string): Flow {
  const rest = { ...flow, steps: flow.steps.filter((step) => step.id !== stepId) };
  const used = new Set(allSteps(rest).flatMap(templatesOf).flatMap(inputsIn));
  return { ...rest, inputs: flow.inputs.filter((input) => used.has(input.name)) };
}
