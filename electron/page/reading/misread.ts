/** Noticing that a list's fields have moved, by a recorded value that is still shown and no longer read. */
import type { Column, ListReading } from '../../../shared/reading';
import type { Row } from '../../../shared/run';
import { ownText } from '../dom';
import { textLeaves } from '../repeats';
import { type Item, slotOf } from './items';

/** A shorter value may stand in another field by chance, as a name or a date does. */
const TELLING_CHARS = 20;
const LEAST_CHARS = 4;

/** `rows` are what was read from `items`. */
export function misreadColumn(items: Item[], rows: Row[], { columns, slots = [] }: ListReading): Column | undefined {
  return columns.find(({ name, source, attribute, sample = '' }) => {
    const at = slotOf(source) ?? -1;
    const slot = slots[at];
    if (!slot || attribute || sample.length < LEAST_CHARS) return false;
    const isLost = !slot.optional && !rows.some((row) => row[name]);
    // In other records, any value may stand in another field: a sender may be a recipient.
    const others = columns.filter((other) => other.name !== name && other.sample && !other.attribute);
    const isSameData = (): boolean =>
      others.length > 0 && others.every((other) => rows.some((row) => row[other.name] === other.sample));
    if (!isLost && !(sample.length >= TELLING_CHARS && isSameData())) return false;
    if (rows.some((row) => Object.values(row).includes(sample))) return false;
    return items.some(({ members, fields }) => {
      const [own, holder] = [fields[at], fields.find((field) => field?.text === sample)];
      // Two fields that only their order tells apart have changed places.
      if (own)
        return (
          holder?.path === own.path &&
          holder.caption === own.caption &&
          holder.look === own.look &&
          `${holder.marks}` === `${own.marks}`
        );
      const shows = (member: Element): boolean =>
        member.textContent?.includes(sample) === true && textLeaves(member).some((leaf) => ownText(leaf) === sample);
      return !fields.some((field) => field?.text.includes(sample)) && members.some(shows);
    });
  });
}
