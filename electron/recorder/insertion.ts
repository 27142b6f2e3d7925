/** Putting newly recorded steps into a flow, which may have been edited since the recording began. */
import { allSteps, type Flow } from '../../shared/flow';
import type { Input } from '../../shared/inputs';
import { tabsAfter } from '../../shared/lead-in';
import { freeName } from '../../shared/names';
import { resultsOf } from '../../shared/results';
import { mapTemplates, type Step, templatesOf } from '../../shared/steps';
import { inputsIn, parseTemplate, toTemplate } from '../../shared/template';
import { newStepId } from './journal';

/** Where a recording's steps belong. */
export interface Insertion {
  flowId: string;
  /** The ids of the steps up to the place. The new ones follow the last that is still there. */
  after: string[];
  /** The flow's inputs when the recording began. */
  inputs: Input[];
}

export type Recorded = Pick<Flow, 'steps' | 'inputs' | 'sites' | 'signIn' | 'httpAuth'>;

/** The inputs to add, and the name in the flow of each input that the new steps use. */
function mergeInputs(flow: Flow, recorded: Recorded, known: Input[]): { added: Input[]; names: Map<string, string> } {
  const used = new Set(recorded.steps.flatMap(templatesOf).flatMap(inputsIn));
  const taken = new Set([...flow.inputs, ...resultsOf(flow)].map(({ name }) => name));
  const added: Input[] = [];
  const names = new Map<string, string>();
  const isNew = ({ name }: Input): boolean => !known.some((input) => input.name === name);
  for (const input of [...known, ...recorded.inputs].filter(({ name }) => used.has(name))) {
    const same = known.includes(input)
      ? (flow.inputs.find(({ name }) => name === input.name) ??
        flow.inputs.find((other) => isNew(other) && other.label === input.label))
      : undefined;
    const name = same?.name ?? freeName(input.name, (wanted) => taken.has(wanted));
    if (!same) added.push({ ...input, name });
    taken.add(name);
    names.set(input.name, name);
  }
  return { added, names };
}

function withInputNames(step: Step, names: Map<string, string>): Step {
  return mapTemplates(step, (template) =>
    toTemplate(
      parseTemplate(template).map((part) => ('input' in part ? { input: names.get(part.input) ?? part.input } : part)),
    ),
  );
}

/** Notes in `names` what each is now called, since later steps may use it. */
function withFreeResultNames(steps: Step[], flow: Flow, inputs: Input[], names: Map<string, string>): Step[] {
  const results = flow.steps.flatMap((step) => step.download ?? (step.kind === 'read' ? step.name : []));
  const taken = new Set([...results, ...inputs.map(({ name }) => name)]);
  const claim = (wanted: string): string => {
    const name = freeName(wanted, (each) => taken.has(each));
    taken.add(name);
    if (!names.has(wanted)) names.set(wanted, name);
    return name;
  };
  return steps.map((step) => {
    if (step.kind === 'read') return { ...step, name: claim(step.name) };
    return step.download ? { ...step, download: claim(step.download) } : step;
  });
}

/** The later steps still mean the tabs that they were recorded in. */
function keepingTabs(before: Step[], added: Step[], later: Step[]): Step[] {
  const [was, is] = [tabsAfter(before), tabsAfter([...before, ...added])];
  const moved = later.map((step) =>
    step.kind === 'tab' && step.index >= was.count ? { ...step, index: step.index + is.count - was.count } : step,
  );
  const next = later.find((step) => !step.off);
  if (!next || next.kind === 'tab' || is.current === was.current) return moved;
  return [{ id: newStepId(), kind: 'tab', index: was.current, pageTitle: next.pageTitle }, ...moved];
}

/** `added` are the recorded steps as the flow now has them, in their order. */
export function insertSteps(flow: Flow, recorded: Recorded, insertion: Insertion): { flow: Flow; added: Step[] } {
  const ids = flow.steps.map(({ id }) => id);
  const last = insertion.after.findLast((id) => ids.includes(id));
  const place = last === undefined ? 1 : ids.indexOf(last) + 1;
  const [before, later] = [flow.steps.slice(0, place), flow.steps.slice(place)];
  const { added: newInputs, names } = mergeInputs(flow, recorded, insertion.inputs);
  const inputs = [...flow.inputs, ...newInputs];
  const takenIds = new Set(allSteps(flow).map(({ id }) => id));
  // Among steps that repeat, the new ones repeat too: otherwise they would cut the repeat in two.
  const forEach = before.at(-1)?.forEach === later[0]?.forEach ? later[0]?.forEach : undefined;
  const added = withFreeResultNames(recorded.steps, flow, inputs, names).map((step) => ({
    ...withInputNames(step, names),
    ...(takenIds.has(step.id) && { id: newStepId() }),
    ...(forEach && { forEach }),
  }));
  const signIn = flow.signIn ?? recorded.signIn;
  const merged: Flow = {
    ...flow,
    sites: [...new Set([...flow.sites, ...recorded.sites])],
    inputs,
    ...(signIn && { signIn }),
    ...(!flow.httpAuth && recorded.httpAuth && { httpAuth: recorded.httpAuth }),
    steps: [...before, ...added, ...keepingTabs(before, added, later)],
  };
  // The user's word that it only reads was about the steps that it had then.
  if (flow.readOnly && added.some((step) => step.changes)) delete merged.readOnly;
  return { flow: merged, added };
}
