/** The parts of an address that a value can take the place of. */
import { fillTemplate, inputsIn, literal, parseTemplate, toTemplate } from '../../../shared/template';

export interface AddressPart {
  /** The parameter's name, or the part of the path before it. */
  label: string;
  /** As a template, with escapes such as %20 read. */
  value: string;
  /** The whole address with another template in this part's place. */
  replace(value: string): string;
}

function mapText(template: string, change: (text: string) => string): string {
  return toTemplate(parseTemplate(template).map((part) => ('text' in part ? { text: change(part.text) } : part)));
}

function decode(text: string, inQuery: boolean): string {
  try {
    return decodeURIComponent(inQuery ? text.replace(/\+/g, ' ') : text);
  } catch {
    return text;
  }
}

/** The site is not among them: no input may change it. */
export function addressParts(address: string): AddressPart[] {
  const site = /^https?:\/\/[^/?#]*/i.exec(address)?.[0];
  if (!site || inputsIn(site).length > 0) return [];
  const pieces = address.slice(site.length).split(/([/?&=#])/);
  return pieces.flatMap((piece, at): AddressPart[] => {
    const isParameter = pieces[at - 1] === '=';
    if (at % 2 === 1 || (!isParameter && (!piece || pieces[at + 1] === '='))) return [];
    const before = decode(
      fillTemplate(pieces[at - 2] ?? '', () => ''),
      false,
    );
    const encode = (text: string): string => encodeURIComponent(text.toWellFormed());
    return [
      {
        label: before || 'page',
        value:
          inputsIn(piece).length > 0
            ? mapText(piece, (text) => decode(text, isParameter))
            : literal(decode(piece, isParameter)),
        replace: (value) => site + pieces.with(at, mapText(value, encode)).join(''),
      },
    ];
  });
}
