/** What the server holds. Recordings see only the Acme rows, or only Hooli. */
import type { Customer } from './pages/kit';

export interface Account extends Customer {
  price: string;
  tags: string[];
  /** Some have none. */
  note: string;
}

const ROWS: [string, string, string, string, string, string, string][] = [
  ['Acme Ltd', 'Leeds', '0012', 'Active', '$1,200.50', 'retail,north', 'Pays on time'],
  ['Acme Tools', 'York', '0013', '', '$18.00', 'trade', ''],
  ['Acme Marine', 'Hull', '0014', 'Paused', '$240.10', '', 'Wants a call in spring'],
  ['Acme Foods', 'Ely', '0015', 'Active', '$7.25', 'retail,south,new', ''],
  ['Globex', 'St Ives', '0450', '', '$3.99', '', 'Moved last year'],
  ['Globex Europe', 'Köln', '0451', 'Closed', '$12,000.00', 'export,new,trade,west', ''],
  ['Globex & "Sons" <b>', 'Cork', '0452', 'Active', '$64.00', 'export', 'Second: ask for Ann'],
  ['Globex Total', 'Bath', '0453', '', '$0.50', '', ''],
  ['Globex 東京', 'Ōsaka', '0454', 'Paused', '$999.99', 'east,trade', 'Writes in Japanese'],
  ['Initech', 'Derby', '0999', '', '$45.00', '', ''],
  ['Hooli', 'Wells', '0777', 'Active', '$31.40', 'retail,west', 'Came by referral'],
];

export function accounts(word = ''): Account[] {
  return ROWS.filter(([name]) => name.toLowerCase().includes(word.toLowerCase())).map(
    ([name, city, code, status, price, tags, note]) => ({
      name,
      city,
      code,
      status,
      price,
      tags: tags ? tags.split(',') : [],
      note,
    }),
  );
}

export function customers(word: string): Customer[] {
  return accounts(word).map(({ name, city, code, status }) => ({ name, city, code, status }));
}

/** The price as a caller gets it. */
export function priced({ price }: Account) {
  return { price: Number(price.replace(/[$,]/g, '')), price_currency: '$' };
}
