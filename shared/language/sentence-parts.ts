import type { SentencePart } from '../sentences';
import { current, translateStep } from './translate';

/** A chip goes through the grammar as its number between two code points that Unicode keeps out of all text. */
const CHIP = /\ufdd0(\d+)\ufdd1/;

export function translateParts(parts: SentencePart[]): SentencePart[] {
  if (!current.translator) return parts;
  const english = parts.map((part, at) => ('text' in part ? part.text : `\ufdd0${at}\ufdd1`)).join('');
  return translateStep(english)
    .split(CHIP)
    .flatMap((piece, at) => (at % 2 ? (parts[Number(piece)] ?? []) : piece ? { text: piece } : []));
}
