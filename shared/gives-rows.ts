/** Apart from the schemas, so that code in web pages can ask without loading their library. */
import type { Reading, RowsReading } from './reading';

export function givesRows(reading: Reading): reading is RowsReading {
  return reading.as === 'table' || reading.as === 'list';
}
