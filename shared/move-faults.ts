import { fillsField, leaderOf, senderOf } from './sending';
import { sentenceText } from './sentences';
import { type Step, targetOf } from './steps';

const deeds = (steps: readonly Step[]): Step[] => steps.filter(({ kind }) => kind !== 'read');

/** Why the same steps cannot work in the order `after`: a field would be filled in when its form is gone. */
export function moveFault(before: readonly Step[], after: readonly Step[]): string | undefined {
  for (const field of after.filter((step) => fillsField(step) && !step.off)) {
    const label = targetOf(field)?.label;
    const named = label && !label.includes('{{') ? `“${label}”` : 'A field';
    const sender = senderOf(field, deeds(before));
    if (sender?.changes && after.indexOf(sender) < after.indexOf(field) && !senderOf(field, deeds(after)))
      return `${named} must be filled in before the step that sends it: ${sentenceText(sender)}.`;
    const leader = leaderOf(field, after);
    if (!field.pageTitle || leader === leaderOf(field, before)) continue;
    const titles = before.flatMap((step) =>
      step.kind !== 'open' && step.pageTitle && leaderOf(step, before) === leader ? step.pageTitle : [],
    );
    if (titles.length > 0 && !titles.includes(field.pageTitle))
      return `${named} is on the page “${field.pageTitle}”. In that order, the browser would be on “${titles[0]}” by then.`;
  }
  return undefined;
}
