/** The order in which a run takes its steps, with repeats written out. */
import type { Values } from '../../shared/inputs';
import { blocksOf } from '../../shared/step-order';
import type { Step } from '../../shared/steps';

/** One item of a list input. The turns that it is given share the object. */
export interface Item {
  list: string;
  text: string;
  /** Counts from 1. */
  number: number;
  count: number;
  steps: Step[];
}

export interface Turn {
  step: Step;
  item?: Item;
}

export function stepsUpTo(all: Step[], upTo?: string): Step[] {
  return upTo ? all.slice(0, all.findIndex(({ id }) => id === upTo) + 1) : all;
}

/** Leaves out steps that are off or repeated for an empty list. With `upTo`, it ends at that step's first turn. */
export function turnsOf(all: Step[], values: Values, upTo?: string): Turn[] {
  const blocks = blocksOf(stepsUpTo(all, upTo));
  return blocks.flatMap((block, index): Turn[] => {
    const steps = block.steps.filter((step) => !step.off);
    const list = block.forEach;
    if (!list) return steps.map((step) => ({ step }));
    const given = values[list];
    const texts = Array.isArray(given) ? given : [];
    return texts.slice(0, upTo && index === blocks.length - 1 ? 1 : undefined).flatMap((text, at) => {
      const item = { list, text, number: at + 1, count: texts.length, steps };
      return steps.map((step) => ({ step, item }));
    });
  });
}

export function itemWords({ number, count }: Item): string {
  return `Item ${number} of ${count}`;
}
