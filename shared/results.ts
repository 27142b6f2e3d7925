/** What a flow returns. */
import type { Flow } from './flow';
import type { Column } from './reading';

/** The result that a flow returns when none was picked: the last page's main content as Markdown. */
export const PAGE_CONTENT_RESULT = 'content';

/** One property of a run's result: text, or rows if it has columns. */
export interface ResultSpec {
  name: string;
  columns?: Column[];
}

/** A download is one row. `text` is filled for small text files. */
const FILE_COLUMNS: Column[] = [
  { name: 'name', label: 'Name', source: '' },
  { name: 'path', label: 'Path', source: '' },
  { name: 'text', label: 'Text', source: '' },
];

export function resultsOf(flow: Flow): ResultSpec[] {
  const results = flow.steps.flatMap((step): ResultSpec[] => {
    if (step.download) return [{ name: step.download, columns: FILE_COLUMNS }];
    if (step.kind !== 'read') return [];
    return ['columns' in step.reading ? { name: step.name, columns: step.reading.columns } : { name: step.name }];
  });
  return results.length > 0 ? results : [{ name: PAGE_CONTENT_RESULT }];
}
