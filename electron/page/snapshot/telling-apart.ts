/** Words that tell controls of one role and name apart, such as the “Edit” of each row. */
import { clip, fold, lineage, linesOf } from '../dom';
import { sectionOf } from '../naming';
import type { Unnumbered } from './numbers';

const WHERE_CHARS = 50;

/** For each, the first words of the largest box around it that holds none of the others. */
function surroundings(alike: Unnumbered[]): string[] {
  const lineages = alike.map(({ element }) => lineage(element));
  const holds = new Map<Element, number>();
  for (const at of lineages.flat()) holds.set(at, (holds.get(at) ?? 0) + 1);
  return alike.map(({ element, name }, index) => {
    const own = lineages[index]?.findLast((at) => holds.get(at) === 1) ?? element;
    const isSmall = own !== element && (own.textContent?.length ?? 0) < 2000;
    const line =
      isSmall &&
      linesOf(own)
        .split('\n')
        .find((text) => fold(text) !== fold(name));
    return clip(line || sectionOf(element), WHERE_CHARS);
  });
}

export function tellApart(items: Unnumbered[]): void {
  const controls = items.filter(({ nature }) => nature !== 'text' && nature !== 'part');
  for (const alike of Map.groupBy(controls, ({ role, name }) => `${role} ${fold(name)}`).values()) {
    const [first] = alike;
    // Links to one address do the same, whichever is taken.
    if (alike.length < 2 || (first?.href && alike.every(({ href }) => href === first.href))) continue;
    const words = surroundings(alike);
    const counts = Map.groupBy(words, (text) => text);
    for (const [index, item] of alike.entries()) {
      const text = words[index] ?? '';
      const place = text && counts.get(text)?.length === 1 ? '' : `${index + 1} of ${alike.length}`;
      item.where = [text && `in “${text}”`, place].filter(Boolean).join(', ');
    }
  }
}
