/** What a step may rely on, given the steps before it. */
import type { Flow } from './flow';
import { namesUsed, type Step, type StepOf } from './steps';

/** Neighbouring steps that run once, or once for each item of the list input `forEach`. */
export interface Block {
  forEach?: string;
  steps: Step[];
}

export function blocksOf(steps: readonly Step[]): Block[] {
  const blocks: Block[] = [];
  for (const step of steps) {
    const last = blocks.at(-1);
    if (last && last.forEach === step.forEach) last.steps.push(step);
    else blocks.push({ forEach: step.forEach, steps: [step] });
  }
  return blocks;
}

/** It reads one value, which later steps can use as `{{name}}`. */
export function readsValue(step: Step): step is StepOf<'read'> {
  return step.kind === 'read' && (step.reading.as === 'text' || step.reading.as === 'markdown');
}

function isSameBlock(steps: readonly Step[], from: number, to: number): boolean {
  return steps.slice(from, to + 1).every(({ forEach }) => forEach === steps[from]?.forEach);
}

/** The results that the step at `index` can use. A name that an input has too means the input. */
export function resultsUsableAt({ steps, inputs }: Flow, index: number): string[] {
  return steps
    .slice(0, index)
    .flatMap((step, at) =>
      readsValue(step) && !step.off && (!step.forEach || isSameBlock(steps, at, index)) ? [step.name] : [],
    )
    .filter((name) => !inputs.some((input) => input.name === name));
}

function resultFault(steps: readonly Step[], index: number, name: string): string | undefined {
  const at = steps.findIndex((step) => step.download === name || (step.kind === 'read' && step.name === name));
  const source = steps[at];
  const uses = `Step ${index + 1} uses “${name}”`;
  if (!source) return `${uses}, but no input has that name and no step reads it.`;
  if (!readsValue(source)) return `${uses}, which is not a single value.`;
  if (steps[index]?.off) return undefined;
  if (at >= index) return `${uses} before it has been read. It must come after the step that reads “${name}”.`;
  if (source.off) return `${uses}, so the step that reads it must be switched on.`;
  if (source.forEach && !isSameBlock(steps, at, index))
    return `${uses}, which is read anew for each item of “${source.forEach}”. Only steps that are repeated together with it can use it.`;
  return undefined;
}

export function* orderFaults({ steps, inputs, signIn }: Flow): Generator<string> {
  const types = new Map(inputs.map(({ name, type }) => [name, type]));
  const [first] = steps;
  if (first?.kind !== 'open') yield 'The first step must open an address.';
  if (first?.off) yield 'The first step opens the site, so it cannot be switched off.';
  if (first?.onlyIf) yield 'The first step cannot depend on what the page shows, because no page is open yet.';
  for (const step of signIn?.steps ?? []) {
    if (step.forEach) yield 'A step that signs in cannot be repeated.';
    for (const name of namesUsed(step)) {
      if (!types.has(name)) yield `A step that signs in uses the input “${name}”, which the flow does not have.`;
    }
  }
  for (const [index, step] of steps.entries()) {
    if (step.forEach && types.get(step.forEach) !== 'list')
      yield `Step ${index + 1} is repeated for each item of “${step.forEach}”, so that must be an input that takes a list.`;
    for (const name of namesUsed(step)) {
      const fault = types.has(name) ? undefined : resultFault(steps, index, name);
      if (fault) yield fault;
    }
  }
}
