/** Conditions and results as `expect`. */
import type { Condition } from '../../../shared/conditions';
import type { Column, Reading } from '../../../shared/reading';
import { type StepOf, targetsOf } from '../../../shared/steps';
import { beside, css, locatorOf } from './locators';
import { cssEscaped, quote } from './quoting';
import type { Scope } from './scope';

function firstRow(list: string, reading: Reading): string {
  const rows = reading.as === 'list' ? cssEscaped(reading.item.tag) : 'td, [role=cell], [role=gridcell]';
  return `${list}.${css(rows)}.first()`;
}

/** An expression that resolves once the condition holds, or with `not` once it no longer does. */
export function expectation(condition: Condition, scope: Scope, how: { not?: boolean; ms?: number } = {}): string {
  const timeout = how.ms === undefined ? [] : [`timeout: ${how.ms}`];
  const options = (...own: string[]): string[] =>
    own.length + timeout.length > 0 ? [`{ ${[...own, ...timeout].join(', ')} }`] : [];
  const that = (subject: string, matcher: string, ...given: string[]): string =>
    `expect(${subject})${how.not ? '.not' : ''}.${matcher}(${given.join(', ')})`;
  if (condition.is === 'text') {
    const text = scope.text(condition.text);
    if (!scope.flow.steps.some((step) => targetsOf(step).some(({ frames }) => frames?.length)))
      return that(`page.getByText(${text}).filter({ visible: true }).first()`, 'toBeVisible', ...options());
    return `expect.poll(${[`() => ${scope.call('showsText', 'page', text)}`, ...options()].join(', ')}).toBe(${!how.not})`;
  }
  const element = locatorOf(condition.target, scope);
  if (condition.is === 'element') return that(element, 'toBeVisible', ...options());
  if (condition.is === 'list') return that(firstRow(element, condition.reading), 'toBeVisible', ...options());
  const { tag, role } = condition.target.fingerprint;
  if (/^(checkbox|radio|switch)$/.test(role))
    return that(element, 'toBeChecked', ...options(`checked: ${scope.flag(condition.value)}`));
  const value = scope.text(condition.value);
  if (tag === 'input' || tag === 'textarea') return that(element, 'toHaveValue', value, ...options());
  if (tag === 'select') return that(`${element}.locator('option:checked')`, 'toHaveText', value, ...options());
  return that(element, 'toHaveText', value, ...options('ignoreCase: true', 'useInnerText: true'));
}

/** A word of each heading. One over several rows is not in the page as one text, but its last word is. */
function headingsOf({ columns }: { columns: Column[] }): string[] {
  const words = columns.flatMap(({ source }) =>
    source.includes('#') ? [] : (source.match(/[\p{L}\p{N}]+/gu)?.slice(-1) ?? []),
  );
  return [...new Set(words)];
}

/** A result is recorded with no name. A page's only table is better found by its role than by its path. */
export function resultLocator({ reading, target }: StepOf<'read'>, scope: Scope): string {
  const { tag, role, shape, toldBy, twins } = target.fingerprint;
  const isOnlyTable =
    reading.as === 'table' && reading.otherLists.length === 0 && !toldBy && !twins && !/(^|>)t[dh]\b/.test(shape);
  const [heading] = isOnlyTable && tag === 'table' && role === 'table' ? headingsOf(reading) : [];
  if (!heading || target.locators.some(({ by }) => by !== 'css')) return locatorOf(target, scope);
  return beside(target, `page.getByRole('table').filter({ hasText: ${quote(heading)} })`, scope);
}

/** A result's values differ from day to day, so the test checks that it is there, with its headings. */
export function resultChecks({ reading, target }: StepOf<'read'>, element: string): string[] {
  const shows = `await expect(${element}).toBeVisible();`;
  if (reading.as === 'picture') return [shows];
  if (reading.as === 'text' && reading.attribute)
    return [`await expect(${element}).toHaveAttribute(${quote(reading.attribute)});`];
  if (reading.as === 'text' || reading.as === 'markdown') return [shows, `await expect(${element}).not.toBeEmpty();`];
  if (reading.as === 'list') return [`await expect(${firstRow(element, reading)}).toBeVisible();`];
  // A grid may draw its headings elsewhere.
  const headings = reading.as === 'panel' || target.fingerprint.tag === 'table' ? headingsOf(reading) : [];
  if (headings.length === 0) return [shows];
  return [
    shows,
    `for (const heading of [${headings.map(quote).join(', ')}]) {`,
    `  await expect(${element}).toContainText(heading, { ignoreCase: true });`,
    '}',
  ];
}

/** An expression for a single value that later steps use. */
export function readValue({ reading, target }: StepOf<'read'>, element: string): string {
  if (reading.as === 'text' && reading.attribute)
    return `(await ${element}.getAttribute(${quote(reading.attribute)})) ?? ''`;
  const isField = /^(input|textarea)$/.test(target.fingerprint.tag);
  return `(await ${element}.${isField ? 'inputValue' : 'innerText'}()).trim()`;
}
