import type { ReactNode } from 'react';
import { dateLocale } from '../../../shared/language/translate';
import type { TypedRow } from '../../../shared/run';
import { cellOf, type ShownColumn } from '../../../shared/shown-results';

const NUMBER = new Intl.NumberFormat(undefined, { maximumFractionDigits: 15 });
const CENTS = new Intl.NumberFormat(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 15 });
/** With the month's name, so that a day and a month that were swapped show. */
const DAY = new Intl.DateTimeFormat(dateLocale(), {
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  timeZone: 'UTC',
});
const NO_CENTS = /^([¥￥円₩원]|JPY|KRW)$/;

const SIGN_LEADS =
  new Intl.NumberFormat(undefined, { style: 'currency', currency: 'USD' }).formatToParts(1)[0]?.type === 'currency';

/** A sign such as $ stands where the reader's language puts it. A word such as “kr” follows the amount. */
function moneyText(value: number, currency: string): string {
  const amount = (NO_CENTS.test(currency) ? NUMBER : CENTS).format(value);
  const leads = SIGN_LEADS && /\p{Sc}$/u.test(currency);
  return leads ? amount.replace(/\p{Nd}/u, (digit) => currency + digit) : `${amount}\u00a0${currency}`;
}

export function valueText(row: TypedRow, column: ShownColumn): string {
  const { value, typed } = cellOf(row, column);
  const { type } = column;
  if (typeof value === 'string') return typed ? DAY.format(new Date(value)) : value;
  if (type?.is !== 'money') return NUMBER.format(value);
  return moneyText(value, type.currency);
}

/** One cell. The page's own words, where they did not fit the column's type, look different from a value. */
export function Value({ row, column }: { row: TypedRow; column: ShownColumn }): ReactNode {
  const text = valueText(row, column);
  if (!column.type) return text;
  if (cellOf(row, column).typed) return <span className="result-typed">{text}</span>;
  const kind = { number: 'a number', money: 'an amount', date: 'a date' }[column.type.is];
  return (
    <i className="quiet" title={`As the page wrote it. It could not be read as ${kind} like the others.`}>
      {text}
    </i>
  );
}
