import { valueText } from '../../shared/inputs';
import { carries } from '../browser/exchanges';
import { isSameSite } from '../browser/traffic';
import type { StepContext } from './step-context';

/**
 * A redesign moves requests to other paths, or puts one in place of a page load. Whether the site has answered a step
 * that only reads in such another way. If the run has values, the request must take one along.
 */
export function isAnsweredOtherwise(context: StepContext, since: number): boolean {
  if (context.changes) return false;
  const values = Object.values(context.values).flat().map(valueText);
  const own = context.stage.traffic.exchanges.filter(
    ({ startedAt, kind, url }) => startedAt >= since && kind !== 'asset' && isSameSite(url, context.flow.sites),
  );
  const answers = own.filter((exchange) => values.length === 0 || values.some((value) => carries(exchange, value)));
  const last = answers.at(-1);
  return last?.status !== undefined && last.status < 400 && !last.failure;
}
