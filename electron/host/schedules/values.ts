import { relativeDate, todayIn } from '../../../shared/dates';
import { type Flow, runInputs } from '../../../shared/flow';
import { resolveValues, type Values } from '../../../shared/inputs';
import { LIMITS } from '../../../shared/limits';
import { ROW_LIMIT_ARGUMENT, splitRowLimit, takesRowLimit } from '../../../shared/row-limit';

/** A schedule's values as of today, with every row asked for. Throws if they do not fit the flow. */
export function argumentsFor(flow: Flow, given: Values): Values {
  const values = { ...(takesRowLimit(flow) && { [ROW_LIMIT_ARGUMENT]: LIMITS.rows }), ...given } as Values;
  for (const { name, type } of flow.inputs) {
    const date = type === 'date' && relativeDate(String(given[name] ?? ''), todayIn());
    if (date) values[name] = date;
  }
  resolveValues(runInputs(flow), splitRowLimit(flow, values).inputs, flow.browser.timeZone);
  return values;
}
