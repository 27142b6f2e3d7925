/** Offering each typed or chosen value as an input, and making later steps follow it. */
import { isNameTaken } from '../../shared/flow';
import { type Input, type Value, valueText } from '../../shared/inputs';
import { LIMITS } from '../../shared/limits';
import { freeName, toName } from '../../shared/names';
import type { Target } from '../../shared/target';
import { fillTemplate, literal, placeholder, type TemplatePart, toTemplate } from '../../shared/template';
import { ACTION_WORDS, holdsWord } from '../../shared/words';
import type { Action, Subject } from '../page/protocol';
import { PickedValues } from './picked-values';
import { inputFor, type Prior, typedBefore } from './prior';

type ValueAction = Extract<Action, { kind: 'type' | 'choose' | 'check' }>;

type Shape = Pick<Input, 'type' | 'example' | 'description' | 'choices' | 'default'>;

const FORMATS: Record<string, string> = {
  time: 'HH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  color: '#rrggbb',
};

/** "Enter your city (optional)" names the input `city`. */
function nameFrom(label: string): string {
  const bare = label
    .replace(/\(.*?\)/g, ' ')
    .replace(/^(please )?((enter|type|select|choose|pick|leave|write) )?(an? |the |your )?/i, '');
  return toName(bare.split(/\s+/).slice(0, 5).join(' '), toName(label, 'value'));
}

function shapeOf(action: ValueAction, label: string, isDependent: boolean): Shape {
  if (action.kind === 'check') {
    return {
      type: 'boolean',
      example: action.checked,
      default: action.checked,
      description: `Whether “${label}” is ticked.`,
    };
  }
  if (action.kind === 'choose') {
    const options = [...new Set(action.options)];
    const isKnown =
      !isDependent &&
      options.length > 0 &&
      options.length <= LIMITS.choices &&
      [action.value].flat().every((value) => options.includes(value));
    const isSeveral = Array.isArray(action.value);
    const description = `The option${isSeveral ? 's' : ''} to choose in “${label}”.`;
    return {
      type: isSeveral ? 'list' : 'text',
      example: action.value,
      choices: isKnown ? options : undefined,
      description,
    };
  }
  const { type } = action.field;
  const description = `What to ${action.append ? 'add to' : 'enter in'} “${label}”${FORMATS[type] ? `, as ${FORMATS[type]}` : ''}.`;
  // A number with leading zeros is a code.
  const isNumber = type === 'range' || (type === 'number' && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(action.value));
  if (isNumber && Number.isFinite(Number(action.value)) && action.value.length <= 15) {
    return { type: 'number', example: Number(action.value), description };
  }
  return {
    type: type === 'date' && /^\d{4}-\d\d-\d\d$/.test(action.value) ? 'date' : 'text',
    example: action.value,
    description,
  };
}

/** The inputs of a flow, gathered step by step. */
export class InputCollector {
  readonly inputs: Input[] = [];
  readonly picked = new PickedValues();
  /** The typed ones, latest first: those that a later step may repeat. */
  private readonly typed: { name: string; value: string }[];

  /** `declared` are inputs whose values were never entered, and stand only in addresses or in what was clicked. */
  constructor(
    private readonly prior?: Prior,
    declared: Input[] = [],
  ) {
    this.inputs.push(...declared);
    this.typed = [
      ...(prior ? typedBefore(prior) : []),
      ...declared.map(({ name, example }) => ({ name, value: valueText(example) })),
    ];
    for (const value of prior?.picked ?? []) this.picked.add(value);
  }

  /** Whether anything that was entered varies from run to run. */
  get hasValues(): boolean {
    return this.inputs.length > 0 || this.typed.length > 0 || !!this.prior?.flow.inputs.length;
  }

  /** `isDependent`: an earlier choice made the page load something, so these options may differ with it. */
  templateFor(action: ValueAction, isDependent: boolean): string {
    const value: Value = action.kind === 'check' ? action.checked : action.value;
    const label = fillTemplate(action.subject.target.label, () => '');
    const isRadio = action.kind === 'check' && action.subject.target.fingerprint.role === 'radio';
    if ((action.kind === 'type' && value === '') || isRadio) return literal(String(value));
    const isRepeat = /confirm|repeat|again|re-?(enter|type)/i.test(label);
    const same =
      action.kind === 'type' &&
      this.inputs.find((input) => input.example === value && (isRepeat || input.label === label));
    if (same) return placeholder(same.name);
    return this.offer(
      label,
      shapeOf(action, label, isDependent),
      action.kind === 'type' || (action.kind === 'choose' && !action.options),
    );
  }

  /** `mayReappear`: a later step that repeats the value should follow the input. */
  offer(label: string, shape: Shape, mayReappear = false): string {
    const picked = this.picked.equalTo(shape);
    if (picked && mayReappear) this.typed.unshift({ name: picked.name, value: picked.text });
    if (picked) return placeholder(picked.name);
    const parts = shape.type === 'text' && !shape.choices ? this.picked.within(valueText(shape.example)) : [];
    if (parts.some((part) => 'input' in part)) return toTemplate(parts);
    const known = this.prior && inputFor(this.prior, label, shape);
    if (known) return placeholder(known.name);
    const all = [...(this.prior?.flow.inputs ?? []), ...this.inputs];
    if (all.length >= LIMITS.inputs) return literal(valueText(shape.example));
    const name = freeName(
      nameFrom(label),
      (taken) => all.some((input) => input.name === taken) || this.picked.hasName(taken) || this.isPriorResult(taken),
    );
    const value = valueText(shape.example).trim();
    this.inputs.push({ name, label, ...shape });
    if (mayReappear && value.length > 1 && value.length <= 200) this.typed.unshift({ name, value });
    return placeholder(name);
  }

  private isPriorResult(name: string): boolean {
    return this.prior !== undefined && isNameTaken(this.prior.flow, name);
  }

  offerDate(label: string, example: string): string {
    return this.offer(label, { type: 'date', example, description: `The date for “${label}”.` });
  }

  offerRemoval(label: string, example: string[]): string {
    return this.offer(`Remove from ${label}`, {
      type: 'list',
      example,
      description: `The options to take out of “${label}”.`,
    });
  }

  offerFiles(label: string, names: string[]): string {
    const where = 'in a folder that the user has allowed.';
    return names.length > 1
      ? this.offer(label, { type: 'list', example: names, description: `The names or paths of files ${where}` })
      : this.offer(label, {
          type: 'file',
          example: names[0] ?? '',
          description: `The name or path of a file ${where}`,
        });
  }

  /** An address in which a parameter or a path segment is a typed or picked value takes that value there. */
  addressTemplate(url: string): string {
    const { origin } = new URL(url);
    const parts = url
      .slice(origin.length)
      .split(/([/?&=#])/)
      .map((piece, index, all): TemplatePart => {
        const text = new URLSearchParams(`_=${piece}`).get('_');
        const picked = this.picked.inAddress(text ?? '', all[index - 1] === '=');
        const input = all[index + 1] === '=' ? undefined : (picked ?? this.typed.find(({ value }) => value === text));
        return input ? { input: input.name } : { text: piece };
      });
    return toTemplate([{ text: origin }, ...parts]);
  }

  /** A text in which a typed value stands as whole words takes that input there. */
  textTemplate(text: string): string {
    const isLetter = (character = ''): boolean => /[\p{Script=Latin}\p{Script=Cyrillic}\d]/u.test(character);
    for (const { name, value } of this.typed.toSorted((a, b) => b.value.length - a.value.length)) {
      const at = text.indexOf(value);
      if (at < 0 || isLetter(text[at - 1]) || isLetter(text[at + value.length])) continue;
      return (
        this.textTemplate(text.slice(0, at)) + placeholder(name) + this.textTemplate(text.slice(at + value.length))
      );
    }
    return literal(text);
  }

  /** Someone who searches for "Acme" and clicks "Acme Ltd", or "Edit" in its row, means whatever was searched for. */
  follow({ target: recorded, row, parts = [], isChrome, nature }: Subject, isAfterSearch: boolean): Target {
    const target = structuredClone(recorded);
    const { fingerprint } = target;
    const repeats = (text: string | undefined): boolean => this.typed.some(({ value }) => holdsWord(text ?? '', value));
    // A heading such as "Results for Acme" changes with the value.
    const toldBy = fingerprint.toldBy?.filter(
      (clue) => fingerprint.name === '' || !((clue === 'section' || clue === 'nearby') && repeats(fingerprint[clue])),
    );
    fingerprint.toldBy = toldBy?.length ? toldBy : undefined;
    const { name, role, tag } = fingerprint;
    // The one entry that a search has left has no other rows to show that it is one.
    const isLone = !row && isAfterSearch && parts.length > 0;
    if (name === undefined || (isChrome && !isLone)) return target;
    const isEntry = nature !== 'field' && !row?.sharedName && !/^(select|input|textarea)$/.test(tag);
    const inName =
      isEntry && !isChrome && (row !== undefined || /^(link|option|heading|)$/.test(role))
        ? this.typed.find(({ value }) => holdsWord(name, value))
        : undefined;
    const isForm =
      /^(select|input|textarea)$/.test(tag) && fingerprint.attributes.type !== 'checkbox' && !row?.sharedName;
    const isInlineEditor = isForm && fingerprint.column !== undefined && fingerprint.nearby === undefined;
    const holding = (value: string) => (row || isLone ? parts.filter(({ text }) => holdsWord(text, value)) : []);
    const shown = this.typed.filter(({ value }) => holding(value).length > 0);
    // What was typed last may be the editor's own text.
    const inRow = isInlineEditor ? shown.at(-1) : isForm ? undefined : shown[0];
    const followed = inName ?? inRow;
    if (!followed && !(row && isAfterSearch && !isForm)) return target;
    const isAction =
      name === '' ||
      row?.sharedName ||
      isInlineEditor ||
      (isLone && isChrome) ||
      ACTION_WORDS.test(name) ||
      (role === 'button' && row?.count === 1 && !/\d/.test(name));
    target.entry = { nameIsData: inName !== undefined || !isAction };
    if (followed) {
      const found = holding(followed.value);
      const exact = found.filter(({ text }) => text.toLowerCase() === followed.value.toLowerCase());
      target.holds = {
        text: placeholder(followed.name),
        in: inName ? 'name' : 'row',
        parts: inName ? undefined : [...new Set((exact.length > 0 ? exact : found).map(({ part }) => part))],
        recorded: followed.value,
      };
    } else if (row?.count === 1) {
      // A search that gave one hit, which does not show what was searched for.
      target.place = 'only';
    }
    return target;
  }
}
