/** What the code of one test can refer to, and what it has used so far. */
import { formatDate } from '../../../shared/dates';
import type { Flow } from '../../../shared/flow';
import type { Value } from '../../../shared/inputs';
import { freeName } from '../../../shared/names';
import { soleInput } from '../../../shared/template';
import { HELPERS, type Helper } from './helpers';
import { interpolated, member } from './quoting';
import { GAPS } from './remarks';

/** The step cannot be written as a test. The message says why. */
export class Unwritable extends Error {}

export class Scope {
  readonly helpers = new Set<Helper>();
  /** What the test runs with. Numbers are text, as they are typed. */
  readonly inputs: Map<string, Exclude<Value, number>>;
  /** The list that the present steps are repeated for. */
  list?: string;
  testIdAttribute?: string;
  readonly variables = new Set<string>();

  constructor(readonly flow: Flow) {
    this.inputs = new Map(
      flow.inputs.map(({ name, fixed, example }) => {
        const value = fixed ?? example;
        return [name, typeof value === 'number' ? String(value) : value];
      }),
    );
  }

  call(helper: Helper, ...given: string[]): string {
    this.helpers.add(helper);
    if (HELPERS[helper].includes('exactly(')) this.helpers.add('exactly');
    return `${helper}(${given.join(', ')})`;
  }

  /** An expression that gives a string. */
  text(template: string): string {
    return interpolated(template, (name) => this.nameText(name));
  }

  /** Each value stays inside its own path segment or parameter. */
  address(template: string): string {
    return interpolated(template, (name) => `encodeURIComponent(${this.nameText(name)})`);
  }

  /** An expression that gives an array, if the template is a list input and nothing else. */
  items(template: string): string | undefined {
    const name = soleInput(template) ?? '';
    return name !== this.list && Array.isArray(this.inputs.get(name)) ? member('inputs', name) : undefined;
  }

  /** An expression that gives a boolean. */
  flag(template: string): string {
    const name = soleInput(template);
    if (!name) return String(template === 'true');
    return typeof this.inputs.get(name) === 'boolean' ? member('inputs', name) : `${this.text(template)} === 'true'`;
  }

  /** A date as the site wants it written. It becomes an input of its own. */
  date(template: string, format: string): string {
    const name = soleInput(template);
    if (!name) return this.text(formatDate(template, format));
    const iso = this.inputs.get(name);
    if (typeof iso !== 'string') throw new Unwritable(GAPS.readDate);
    const written = formatDate(iso, format);
    const typed = freeName(`${name}_as_typed`, (taken) => (this.inputs.get(taken) ?? written) !== written);
    this.inputs.set(typed, written);
    return member('inputs', typed);
  }

  private nameText(name: string): string {
    if (name === this.list) return 'item';
    const value = this.inputs.get(name);
    if (value === undefined) return member('read', name);
    const code = member('inputs', name);
    return Array.isArray(value) ? `${code}.join(', ')` : typeof value === 'string' ? code : `String(${code})`;
  }
}
