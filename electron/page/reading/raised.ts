/** Digits that are set apart from the digits before them: the cents of a price, or else a footnote's mark or a power. */
import { CURRENCY, decimalMarkOf } from '../../../shared/written-numbers';

/** These stand before such digits until the words around them are known. They are no characters of any text. */
export const MARKS = { raised: '\ufdd0', small: '\ufdd1', inPrice: '\ufdd2', note: '\ufdd3' } as const;

const NOTES = '[role=doc-noteref], [class*=note i], [class*=reference i], a[href*="#"], sup a';
const PRICES = '[class*=price i], [class*=cents i], [itemprop=price]';
const MARKED = /[\ufdd0-\ufdd3]/;
const PIECES = /(\d(?:[\d.,'’ \u00a0\u202f]*\d)?)(\s*\p{Sc})?(\s*)([\ufdd0-\ufdd3])\s*(\p{Sc}?)(\d+)/gu;
const WHOLE_AMOUNT = /^\d+$|^\d{1,3}(?:\D\d{2,3})*\D\d{3}$/;
const CURRENCY_BEFORE = /(\p{Sc}|\b(EUR|USD|GBP|CHF|kr|Fr|Rs)\.?)\s*$/u;
const CURRENCY_AFTER = new RegExp(String.raw`^\s*(?![A-Z]{3})(${CURRENCY})(?![\p{L}\d])|^\s*(EUR|USD|GBP|CHF)\b`, 'u');

function boxesOf(node: Text): DOMRect[] {
  const range = document.createRange();
  range.selectNodeContents(node);
  return [...range.getClientRects()];
}

/** Undefined unless `digits` are drawn right beside `whole`, and higher or smaller. */
export function markBetween(whole: Text, digits: Text): string | undefined {
  const [before, [own]] = [boxesOf(whole).at(-1), boxesOf(digits)];
  if (!before || !own || own.bottom <= before.top || own.top >= before.bottom) return undefined;
  const gap = own.left - before.right;
  const isRaised = before.bottom - own.bottom > before.height * 0.2;
  const isBeside = gap > -before.height / 2 && (isRaised ? gap < before.height / 2 : gap < 2);
  if (!isBeside || (!isRaised && own.height >= before.height)) return undefined;
  const holder = digits.parentElement;
  if (holder?.closest(NOTES)?.contains(whole) === false) return MARKS.note;
  if (!isRaised) return MARKS.small;
  return holder?.matches(PRICES) || whole.parentElement?.matches(PRICES) ? MARKS.inPrice : MARKS.raised;
}

/** Cents get the decimal mark that the page's other amounts would have. Other raised digits stay raised. */
export function withCents(text: string, language: string): string {
  if (!MARKED.test(text)) return text;
  const join = (...found: string[]): string => {
    const [all = '', whole = '', sign = '', space = '', mark, ownSign = '', digits = '', at] = found;
    const isSignAfter = Boolean(sign || ownSign) || CURRENCY_AFTER.test(text.slice(Number(at) + all.length));
    const isMoney = isSignAfter || mark === MARKS.inPrice || CURRENCY_BEFORE.test(text.slice(0, Number(at)));
    if (isMoney && digits.length === 2 && mark !== MARKS.note && WHOLE_AMOUNT.test(whole)) {
      const usual = decimalMarkOf(language) ?? (isSignAfter ? ',' : '.');
      const decimal = whole.includes(',') ? '.' : whole.includes('.') ? ',' : usual;
      return `${whole}${decimal}${digits}${sign}${ownSign}`;
    }
    if (mark === MARKS.small || ownSign) return `${whole}${sign}${space || ' '}${ownSign}${digits}`;
    return whole + sign + digits.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)));
  };
  return text.replace(PIECES, join).split(MARKED).join(' ');
}
