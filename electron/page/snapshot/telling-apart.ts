/** Words that tell controls of one role and name apart, such as the “Edit” of each row. */
import { clip, closest, fold, lineage, linesOf, textOf } from '../dom';
import { sectionOf } from '../naming';
import { ROWS } from '../repeats';
import type { Unnumbered } from './numbers';

const WHERE_CHARS = 50;

function firstCell(box: Element | undefined, control: Element): string | undefined {
  const cells = box?.matches(ROWS) ? [...box.children].filter((cell) => !cell.contains(control)) : [];
  return cells.map(textOf).find((text) => /\p{L}/u.test(text));
}

/** For each, the first words of the largest box around it that holds none of the others. */
function surroundings(alike: Unnumbered[]): string[] {
  const lineages = alike.map(({ element }) => lineage(element));
  const holds = new Map<Element, number>();
  for (const at of lineages.flat()) holds.set(at, (holds.get(at) ?? 0) + 1);
  const boxes = lineages.map((all) => all.findLast((at) => holds.get(at) === 1));
  const cells = alike.map(({ element }, index) => firstCell(boxes[index], element));
  const counts = Map.groupBy(cells, (text) => text);
  return alike.map(({ element, name }, index) => {
    const [own = element, cell] = [boxes[index], cells[index]];
    const isSmall = own !== element && (own.textContent?.length ?? 0) < 2000;
    // In a menu, the words around a link are only its neighbours.
    const line =
      isSmall &&
      !closest(element, 'nav, [role=navigation]') &&
      linesOf(own)
        .split('\n')
        .find((text) => fold(text) !== fold(name));
    return clip((counts.get(cell)?.length === 1 && cell) || line || sectionOf(element), WHERE_CHARS);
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
