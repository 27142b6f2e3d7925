/** Steps that only hand in one field's value, as “Apply” does for a coupon. */
import type { Step } from '../../shared/steps';
import { inputsIn, placeholder } from '../../shared/template';
import { labelOf, subjectOf } from './journal';
import { carries, type Observed } from './observe';

const SERVING_WORDS = /^(apply|add|redeem|check|verify|validate)\b|^\+$/i;
const MAIN_WORDS = /\b(save|submit|send|create|update|confirm|continue|next|finish|done|ok|pay|order|book|search)\b/i;
/** How far such a button may stand from its field, in pixels. */
const NEAR = 60;

function servesOnly(item: Observed, typing: Observed, earlier: Observed[]): boolean {
  const [{ deed }, typed, subject] = [item.entry, typing.entry.deed, subjectOf(item.entry)];
  if (typed.kind !== 'type' || !subject || item.effects.page || item.downloaded) return false;
  const isSent = (value: string): boolean => item.expected.some((exchange) => carries(exchange, value));
  const others = earlier.flatMap(({ entry: { deed: other } }) =>
    other.kind === 'pick' ? other.values : 'value' in other ? other.value : other.kind === 'date' ? other.date : [],
  );
  if (others.some(isSent)) return false;
  // Enter sends the whole form, and a ticked box leaves no text to look for in the request.
  if (deed.kind === 'press')
    return (
      deed.key === 'Enter' &&
      subject.key === typed.subject.key &&
      isSent(typed.value) &&
      !earlier.some(({ entry }) => /^(check|choose|pick|date|upload)$/.test(entry.deed.kind))
    );
  const [field, button, label] = [typed.subject.box, subject.box, labelOf(item.entry)];
  const isBeside =
    button.y < field.y + field.height &&
    field.y < button.y + button.height &&
    Math.max(button.x - field.x - field.width, field.x - button.x - button.width) <= NEAR;
  return (
    deed.kind === 'click' &&
    isBeside &&
    !MAIN_WORDS.test(label) &&
    (item.expected.length > 0 ? isSent(typed.value) : SERVING_WORDS.test(label))
  );
}

/** Marks them, so that they are skipped with their field. The last step that changes something never is. */
export function markServing(steps: Step[], items: Observed[]): void {
  const lastChange = steps.findLastIndex(({ changes }) => changes);
  for (const [index, step] of steps.slice(0, Math.max(0, lastChange)).entries()) {
    const [before, at] = [steps[index - 1], items.findIndex(({ entry }) => entry.id === step.id)];
    const [input] = before?.kind === 'type' ? inputsIn(before.value) : [];
    const [typing, item] = [items[at - 1], items[at]];
    if (input && typing && item && servesOnly(item, typing, items.slice(0, at - 1))) step.serves = placeholder(input);
  }
}
