import { useState } from 'react';
import type { Flow } from '../../../shared/flow';
import type { Input } from '../../../shared/inputs';
import { resultsUsableAt } from '../../../shared/step-order';
import type { Step } from '../../../shared/steps';
import { useEditorState } from '../editor';
import { type InputSeed, newInput } from '../edits/inputs';
import { formerInput } from '../trail';

export interface StepDialogProps {
  flow: Flow;
  step: Step;
  onClose(): void;
}

/** What a step can use in place of a fixed value. */
export interface Scope {
  inputs: Input[];
  /** The single values that earlier steps read. */
  results: string[];
  /** The inputs that were made in this dialog. They are stored with the step that uses them. */
  added: Input[];
  /** Returns the new input's name. */
  add(seed: InputSeed): string;
}

/** `at` is the step's place in the flow. `isNew`: it is about to be put there, in the repeat of the step before it. */
export function useScope(flow: Flow, at: number, isNew = false): Scope {
  const [added, setAdded] = useState<Input[]>([]);
  const trail = useEditorState((state) => state.trail);
  const inputs = [...flow.inputs, ...added];
  const steps = isNew ? flow.steps.slice(0, at) : flow.steps;
  return {
    inputs,
    results: resultsUsableAt({ ...flow, steps }, at),
    added,
    add(seed) {
      const isIt = ({ label, type }: Input): boolean =>
        label === seed.label && (type === seed.type || (seed.type === 'text' && type === 'number'));
      const input = newInput({ ...flow, inputs }, seed, formerInput(trail, isIt));
      setAdded([...added, input]);
      return input.name;
    },
  };
}
