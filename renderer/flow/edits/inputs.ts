import { type Flow, isNameTaken, renameInput } from '../../../shared/flow';
import { type Input, inputFault, resolveValues, type Value, valueText } from '../../../shared/inputs';
import { LIMITS } from '../../../shared/limits';
import { freeName, toName } from '../../../shared/names';
import { ROW_LIMIT_ARGUMENT } from '../../../shared/row-limit';
import { fillTemplate } from '../../../shared/template';
import { type Change, checkName, refuse } from './change';
import { convertValue } from './input-types';

function changeInput(at: number, change: (input: Input) => Input): Change {
  return (flow) => ({ ...flow, inputs: flow.inputs.map((input, index) => (index === at ? change(input) : input)) });
}

/** What a template gives when each input has its example. */
export function exampleOf(template: string, inputs: readonly Input[]): string {
  return fillTemplate(template, (name) => {
    const input = inputs.find((each) => each.name === name);
    return valueText(input?.fixed ?? input?.example);
  });
}

export type InputSeed = Pick<Input, 'label' | 'type' | 'example' | 'description'>;

/** An input under a name that no other input or result has. `former` is what it was before it was made a fixed value. */
export function newInput(flow: Flow, seed: InputSeed, former?: Input): Input {
  const revived = former && { ...former, example: convertValue(seed.example, former.type) ?? former.example };
  if (revived && !isNameTaken(flow, revived.name) && !inputFault(revived)) return revived;
  const label = seed.label.slice(0, LIMITS.titleChars);
  return { name: freeName(toName(label, 'value'), (name) => isNameTaken(flow, name)), ...seed, label };
}

export function setInputName(at: number, name: string): Change {
  return (flow) => {
    const old = flow.inputs[at]?.name ?? name;
    if (name === ROW_LIMIT_ARGUMENT && old !== name) refuse(`AI apps use “${name}” to say how many rows they want.`);
    return renameInput(flow, old, checkName(name));
  };
}

export function setInputDescription(at: number, description: string): Change {
  return changeInput(at, (input) => ({ ...input, description }));
}

/** Stores what was typed in the input's own type: "12" becomes 12 for a number. */
export function setInputValue(at: number, field: 'example' | 'fixed' | 'default', typed: Value): Change {
  return changeInput(at, (input) => {
    const value = resolveValues([{ ...input, fixed: undefined }], { [input.name]: typed })[input.name];
    return { ...input, [field]: value };
  });
}

/** `rule` is `required`, `skip`, `value`, or a relative date. A value starts as the example. */
export function setLeftOut(at: number, rule: string): Change {
  return changeInput(at, ({ default: _default, optional: _optional, ...input }) => {
    if (rule === 'required') return input;
    return rule === 'skip'
      ? { ...input, optional: true }
      : { ...input, default: rule === 'value' ? input.example : rule };
  });
}

export function offerInput(at: number, offered: boolean): Change {
  return changeInput(at, ({ fixed, ...input }) => (offered ? input : { ...input, fixed: fixed ?? input.example }));
}

export function limitToChoices(at: number, limited: boolean, former: string[] = []): Change {
  return changeInput(at, ({ choices: _choices, ...input }) => {
    if (!limited) return input;
    const known = new Set([former, input.example, input.default ?? []].flat().map(String));
    return known.size > 0 ? { ...input, choices: [...known] } : refuse('Give an example first.');
  });
}

/** `lines` has a choice on each line. An example that is no longer among them gives way to the first. */
export function setChoices(at: number, lines: string): Change {
  return changeInput(at, (input) => {
    const typed = lines.split('\n').flatMap((line) => line.trim() || []);
    const [first = refuse('Type at least one choice.')] = typed;
    // A site's empty option cannot be typed, so it stays.
    const choices = [...new Set([...(input.choices?.includes('') ? [''] : []), ...typed])];
    if (choices.length > LIMITS.choices) refuse(`An input has at most ${LIMITS.choices} choices.`);
    const kept = [input.example].flat().flatMap((value) => choices.filter((choice) => choice === value));
    const example = kept.length > 0 ? kept : [first];
    return { ...input, choices, example: input.type === 'list' ? example : (example[0] ?? first) };
  });
}
