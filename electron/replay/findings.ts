/** What a run has read so far: its result, and the values that later steps use. */
import { quoteList, type Values, valueText } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { givesRows } from '../../shared/reading';
import { repeatedRows } from '../../shared/results';
import type { Row } from '../../shared/run';
import { readsValue } from '../../shared/step-order';
import { namesUsed, type Step, type StepOf } from '../../shared/steps';
import { soleInput } from '../../shared/template';
import { typedValues } from '../../shared/typed-values';
import { checkSize } from './read-guards';
import type { RunContext } from './step-context';
import type { Item, Turn } from './turns';

/** The part of a run's context that differs from turn to turn. */
export type Scope = Pick<RunContext, 'values' | 'result' | 'rowLimit'>;

function resultName(step: Step): string | undefined {
  return step.download ?? (step.kind === 'read' ? step.name : undefined);
}

export class Findings {
  private readonly read = new Map<string, { step: StepOf<'read'>; text: string; item?: Item }>();

  /** Starts afresh, as a task does after signing in. `steps` are those that the run is to reach. */
  constructor(
    private readonly run: RunContext,
    steps: Step[],
  ) {
    for (const name of Object.keys(run.result)) delete run.result[name];
    run.partial.clear();
    for (const step of steps) {
      const name = resultName(step);
      if (name && step.forEach && !step.off) run.result[name] = [];
    }
  }

  /** Only what the flow uses counts, and a value read for one item is gone by the next. */
  valuesFor({ item }: Pick<Turn, 'item'>): Values {
    const read = [...this.read].filter(([, value]) => !value.item || value.item === item);
    return {
      ...Object.fromEntries(read.map(([name, { text }]) => [name, text])),
      ...this.run.values,
      ...(item && { [item.list]: item.text }),
    };
  }

  scopeFor(turn: Turn): Scope {
    const values = this.withDate(turn.step, this.valuesFor(turn));
    const rowLimit = Math.max(1, this.run.rowLimit - this.rowsOf(turn.step).length);
    return { values, result: {}, rowLimit };
  }

  /** Takes in what a turn has left in its scope. */
  keep({ step, item }: Turn, scope: Scope): void {
    const { result, partial, rowLimit, flow } = this.run;
    const name = resultName(step);
    const value = name && Object.hasOwn(scope.result, name) ? scope.result[name] : undefined;
    if (!name || value === undefined) return;
    const isUsed = (): boolean =>
      !flow.inputs.some((input) => input.name === name) && flow.steps.some((each) => namesUsed(each).includes(name));
    if (readsValue(step) && typeof value === 'string' && isUsed()) this.read.set(name, { step, text: value, item });
    if (!item) {
      result[name] = value;
      return;
    }
    const rows = [...this.rowsOf(step), ...repeatedRows(step, item.text, value)];
    // The limit is on the whole list, whichever items its rows come from.
    const isOver = step.kind === 'read' && givesRows(step.reading) && rows.length > rowLimit;
    if (isOver) partial.add(name);
    result[name] = checkSize(isOver ? rows.slice(0, rowLimit) : rows);
  }

  private rowsOf(step: Step): Row[] {
    const rows = this.run.result[resultName(step) ?? ''];
    return Array.isArray(rows) ? rows : [];
  }

  /** Calendars and date fields take YYYY-MM-DD, and a page writes dates in its own way. */
  private withDate(step: Step, values: Values): Values {
    const takesDate =
      step.kind === 'date' ||
      (step.kind === 'type' && (step.format || step.target.fingerprint.attributes.type === 'date'));
    const name = (takesDate && soleInput(step.value)) || '';
    const reading = this.read.get(name)?.step.reading;
    if (!reading || !Object.hasOwn(values, name)) return values;
    const text = valueText(values[name]);
    const type =
      reading.as === 'text' && reading.type?.is === 'date'
        ? reading.type
        : ({ is: 'date', format: 'YYYY-MM-DD' } as const);
    const [date] = typedValues([text], type);
    if (date !== undefined) return { ...values, [name]: date };
    throw new AppError(
      'value_refused',
      `This step needs a date, and “${name}” was read as ${quoteList([text])}, which is not surely one.`,
    );
  }
}
