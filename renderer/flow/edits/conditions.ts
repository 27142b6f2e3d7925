/** A condition while it is being put together. */
import type { Condition } from '../../../shared/conditions';
import { givesRows, type Reading } from '../../../shared/reading';
import type { Target } from '../../../shared/target';
import { refuse } from './change';

export interface ConditionDraft {
  is: Condition['is'];
  /** The text to look for, or the value to compare with. A template. */
  text: string;
  target?: Target;
  reading?: Reading;
}

export function draftOf(condition: Condition | undefined): ConditionDraft {
  if (!condition) return { is: 'text', text: '' };
  return { text: condition.is === 'value' ? condition.value : '', ...condition };
}

export function conditionOf({ is, text, target, reading }: ConditionDraft): Condition {
  if (is === 'text') return text.trim() ? { is, text } : refuse('Type the text to look for.');
  if (!target) return refuse('Point at it in the browser first.');
  if (is === 'element') return { is, target };
  if (is === 'value') return { is, target, value: text };
  return reading && givesRows(reading)
    ? { is, target, reading }
    : refuse('That is not a list. Point at one of its rows.');
}
