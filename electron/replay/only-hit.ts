/** A site may skip the list, and open the page of a search's only hit. */
import { quoteList, valueText } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import type { Column, RowsReading } from '../../shared/reading';
import type { Row } from '../../shared/run';
import type { StepOf } from '../../shared/steps';
import type { PageFacts } from '../page/reading/page-facts';
import { judgePage, mentions, plain } from './page-kind';
import { fill, type StepContext } from './step-context';

const NAME_COLUMN = /^(title|name)$/i;
/** “Customer: Initech” and “Edit Initech” hold more than the name. */
const MORE_THAN_NAME = /[:：]|\s[-–—|·]\s|^(edit|view|about|welcome)\b|\b(details?|profile|overview)\b/i;

/** The list's one row, if the page gives every column: by its label, or the name as its heading. */
export function rowOnPage(
  columns: Column[],
  { values, address }: PageFacts,
  heading: string | undefined,
  asked: string[],
): Row | undefined {
  const pairOf = (label: string) => values.find((pair) => plain(pair.label) === plain(label));
  const texts = columns.filter(({ attribute }) => !attribute);
  const named = texts.find(({ label }) => NAME_COLUMN.test(label));
  const main = named ?? texts[0];
  const isName =
    heading !== undefined &&
    !MORE_THAN_NAME.test(heading) &&
    (named !== undefined || mentions(heading, asked)) &&
    // A word before the value may be the record's kind, as in “Customer Initech”.
    !mentions(heading.split(' ').slice(1).join(' '), asked);
  const cellOf = (column: Column): string | undefined => {
    const text = texts.find(({ source }) => source === column.source);
    const label = text?.label ?? column.label;
    if (pairOf(`${label} #2`)) return undefined;
    if (!column.attribute) return pairOf(label)?.text ?? (column === main && isName ? heading : undefined);
    if (column.attribute !== 'href') return undefined;
    return text === main || column.label === 'link' ? address : pairOf(label)?.link;
  };
  const cells = columns.map(cellOf);
  // Any page can have a name and a city, as the user's own profile has.
  const shown = [heading ?? '', ...values.map(({ text }) => text)];
  const isAsked = asked.every((value) => !plain(value)) || shown.some((text) => mentions(text, asked));
  if (cells.includes(undefined) || !cells.some(Boolean) || !isAsked) return undefined;
  return Object.fromEntries(columns.map(({ name }, at) => [name, cells[at] ?? '']));
}

export function wentElsewhere(context: StepContext, step: StepOf<'read'>, { title, address }: PageFacts): AppError {
  const page = `${title ? `${quoteList([title], 1, 120)}, at` : 'one with no title, at'} ${address.slice(0, 300)}`;
  return new AppError(
    'target_missing',
    `In place of the list “${fill(context, step.target.label)}”, the site showed another kind of page: ${page}`,
    {
      advice:
        'Some sites open a search’s only hit at once, so this does not mean that nothing was found. ' +
        'Search for something broader, or record a second task that reads this kind of page.',
      blames: 'values',
    },
  );
}

export interface Instead {
  facts: PageFacts;
  /** It is neither the list's kind of page, nor one that says that nothing was found. */
  isOther: boolean;
  row?: Row;
}

/** What shows where a list has no rows. Undefined while the page is being replaced. */
export async function lookInstead(
  context: StepContext,
  step: StepOf<'read'>,
  { columns, page }: RowsReading,
  frameId: string,
): Promise<Instead | undefined> {
  const { world } = context.stage.current;
  const labels = columns.map(({ label }) => label);
  const facts = await world.call(frameId, 'pageFacts', labels);
  if (!facts) return undefined;
  const asked = Object.values(context.values).flat().map(valueText);
  const examples = context.flow.inputs.flatMap(({ example }) => example ?? []).map(valueText);
  // A step's title is its tab's, which says nothing of a frame.
  const title = frameId === world.mainFrameId ? step.pageTitle : undefined;
  const { is, heading } = judgePage({ page, title, section: step.target.fingerprint.section, examples }, facts, asked);
  const row = is === 'nothing-found' ? undefined : rowOnPage(columns, facts, heading, asked);
  // A flow that knows little of its page cannot tell a record from the panel that always stood beside the list.
  return { facts, isOther: is === 'other' || (!page && row !== undefined), row: is === 'other' ? row : undefined };
}
