/** Finding a step's element, and telling its state. */
import { groupOf, leadOf } from '../groups';
import { isDoubtful } from '../healing/doubt';
import { fieldValue, isChecked, optionText } from '../naming';
import type { ElementState, Miss, Query } from '../protocol';
import { resolve } from '../resolve';

let held: Element | undefined;

/** The element of the last `inspect`. A field's name can change once it is filled, so it is not looked for again. */
export function inspected(): Element | undefined {
  return held;
}

export function element(query: Query): Element | undefined {
  const found = resolve(query);
  return found.found === 'one' ? found.element : undefined;
}

function optionsOf(element: Element): ElementState['options'] {
  if (element instanceof HTMLSelectElement) {
    return [...element.options].map((option) => ({
      text: optionText(option),
      value: option.value,
      selected: option.selected,
      disabled: option.matches(':disabled'),
    }));
  }
  return groupOf(element).map((radio) => ({
    text: optionText(radio),
    lead: leadOf(radio),
    selected: isChecked(radio),
    disabled: radio.matches(':disabled, [aria-disabled=true]'),
  }));
}

function stateOf(element: Element): ElementState {
  return {
    found: 'one',
    tag: element.localName,
    type: element instanceof HTMLInputElement ? element.type : '',
    editable: element.matches(':read-write'),
    value: element.matches('input, textarea, [contenteditable], [role=slider]') ? fieldValue(element) : '',
    checked: isChecked(element),
    multiline: !(element instanceof HTMLInputElement),
    options: optionsOf(element),
  };
}

export function inspect(query: Query): ElementState | Miss {
  const found = resolve(query);
  if (found.found !== 'one') return found;
  held = found.element;
  return { ...stateOf(held), isDoubtful: isDoubtful(held, query.target) };
}

/** The inspected element's state now. Undefined if the page has removed it. */
export function inspectAgain(): ElementState | undefined {
  return held?.isConnected ? stateOf(held) : undefined;
}
