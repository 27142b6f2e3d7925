/** The values on one row's own page. */
import { AppError } from '../../../shared/problem';
import type { EachRow } from '../../../shared/rows';
import type { Row } from '../../../shared/run';
import { Skipped } from '../locate';
import { refuseSignInPage } from '../read-guards';
import type { StepContext } from '../step-context';
import { readValue } from '../values';
import { type Gesture, UNSEEN_MS } from './gestures';

/** For a panel that keeps showing the row before, with no sign that another is on its way. */
const SAME_VALUES_MS = 300;

export class Fields {
  /** Those that a row has been seen to do without. They are not waited for again. */
  private readonly optional = new Set<string>();
  private last?: string;

  constructor(
    private readonly context: StepContext,
    private readonly each: EachRow,
  ) {}

  /** Call once the page has answered. Undefined if it has none of the values. `isFresh`: it never showed another row. */
  async read(gesture: Gesture, isFresh: boolean): Promise<Row | undefined> {
    const { context, each } = this;
    let [row, missing]: [Row, string[]] = [{}, []];
    const isWhole = async (): Promise<boolean> => {
      [row, missing] = await this.look();
      return missing.length < each.fields.length && missing.every((name) => this.optional.has(name));
    };
    if (gesture.isNotFound) return undefined;
    const patience = Math.max(UNSEEN_MS, (each.lagMs ?? 0) * 3);
    if (await gesture.until(isWhole, patience)) {
      const isNew = async (): Promise<boolean> => (await isWhole()) && JSON.stringify(row) !== this.last;
      const isUnseen = gesture.hasUsedSocket || (each.lagMs ?? 0) > SAME_VALUES_MS;
      if (
        !isFresh &&
        JSON.stringify(row) === this.last &&
        !(await gesture.until(isNew, isUnseen ? patience : SAME_VALUES_MS))
      )
        this.refuseFailure(gesture);
    } else this.refuseFailure(gesture);
    if (missing.length === each.fields.length) {
      await this.refuseErrorPage();
      return undefined;
    }
    for (const name of missing) this.optional.add(name);
    this.last = JSON.stringify(row);
    context.renewDeadline();
    return row;
  }

  private async look(): Promise<[Row, string[]]> {
    const row: Row = {};
    const missing: string[] = [];
    for (const { name, target, reading } of this.each.fields) {
      const scratch: StepContext = { ...this.context, result: {} };
      await readValue(scratch, { id: name, kind: 'read', name, target, reading, optional: true }).catch((error) => {
        if (!(error instanceof Skipped)) throw error;
      });
      const value = Object.hasOwn(scratch.result, name) ? scratch.result[name] : undefined;
      if (value === undefined) missing.push(name);
      else Object.assign(row, typeof value === 'string' ? { [name]: value } : value[0]);
    }
    return [row, missing];
  }

  private refuseFailure(gesture: Gesture): void {
    if (gesture.failure) throw gesture.failure;
  }

  private async refuseErrorPage(): Promise<void> {
    const { world } = this.context.stage.current;
    await refuseSignInPage(this.context, world.mainFrameId);
    const [error] = (await world.call(world.mainFrameId, 'newErrors')) ?? [];
    if (error) throw new AppError('site_error', `The site says: “${error}”`, { advice: 'Try again later.' });
  }
}
