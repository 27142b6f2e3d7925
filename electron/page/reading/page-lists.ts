/** The lists on a page, for noticing that one has taken another's place. */
import { closest, isVisible, queryAll } from '../dom';
import { alikeSiblings, kindOf, textLeaves } from '../repeats';
import { mainArea } from './content';
import { readTable, TABLES } from './table';

/** The lists of records in the page's main area, each with a signature that does not depend on its rows. */
export function listsOnPage(): { container: Element; signature: string }[] {
  const main = mainArea();
  const lists = [main, ...queryAll('*', main)].flatMap((container) => {
    if (container.matches(TABLES)) {
      const table = isVisible(container) ? readTable(container) : undefined;
      return table?.rows.length ? [{ container, signature: `table ${table.sources.join('|')}`.slice(0, 300) }] : [];
    }
    const sample = container.children[container.childElementCount >> 1];
    if (
      !sample ||
      sample.matches('p, option, h1, h2, h3') ||
      (container.childElementCount < 2 && sample.localName !== 'li')
    )
      return [];
    if (
      closest(container, `${TABLES}, nav, header, footer, svg, select, [role=navigation], [role=menu], [role=tablist]`)
    )
      return [];
    const items = alikeSiblings(sample);
    const isRecord = (item: Element): boolean =>
      !item.querySelector('input:not([type=checkbox]), select') &&
      textLeaves(item).length >= (item.localName === 'li' ? 1 : 2);
    if (items.length < (sample.localName === 'li' ? 1 : 2) || !items.slice(0, 3).every(isRecord)) return [];
    const { tag, classes } = kindOf(items);
    return [{ container, signature: `${container.localName}>${[tag, ...classes].join('.')}` }];
  });
  return lists.slice(0, 200);
}
