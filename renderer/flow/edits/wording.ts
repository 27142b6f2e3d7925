/** Templates as people type them, with `[name]` for an input or a result. */
import { fillTemplate, toTemplate } from '../../../shared/template';

export function toWording(template: string): string {
  return fillTemplate(template, (name) => `[${name}]`);
}

/** Brackets around anything but one of `names` stay text. */
export function fromWording(wording: string, names: readonly string[]): string {
  const parts = wording.split(/(\[\w+\])/).map((piece, at) => {
    const name = piece.slice(1, -1);
    return at % 2 === 1 && names.includes(name) ? { input: name } : { text: piece };
  });
  return toTemplate(parts);
}
