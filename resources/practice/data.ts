export const USERNAME = 'demo';
export const PASSWORD = 'practice-makes-perfect';
export const PAGE_SIZE = 10;
export const STATUSES = ['Open', 'Packed', 'Shipped', 'Cancelled'] as const;

export interface Product {
  sku: string;
  name: string;
  warehouse: string;
  inStock: number;
  /** In cents. */
  price: number;
}

export interface Order {
  number: string;
  customer: string;
  product: string;
  quantity: number;
  /** In cents. */
  total: number;
  status: (typeof STATUSES)[number];
  paid: boolean;
  /** YYYY-MM-DD. */
  deliveryDate: string;
  express: boolean;
  notes: string;
}

export interface OrderFilter {
  customer?: string;
  status?: string;
  onlyUnpaid?: boolean;
}

export interface OrderPage {
  orders: Order[];
  /** From 1. */
  page: number;
  pages: number;
  total: number;
}

const catalogue: [sku: string, name: string, warehouse: string, inStock: number, price: number][] = [
  ['CH-101', 'Mesh office chair', 'North', 42, 18900],
  ['CH-102', 'Oak dining chair', 'South', 118, 7950],
  ['CH-103', 'Folding chair', 'East', 260, 2400],
  ['CH-104', 'Leather lounge chair', 'North', 7, 64000],
  ['DK-201', 'Standing desk', 'North', 23, 49900],
  ['DK-202', 'Corner desk', 'East', 15, 32500],
  ['DK-203', 'Walnut writing desk', 'South', 0, 41000],
  ['LP-301', 'Brass floor lamp', 'South', 31, 12900],
  ['LP-302', 'Clip-on reading lamp', 'East', 204, 1999],
  ['LP-303', 'Paper pendant lamp', 'North', 66, 4500],
  ['LP-304', 'Ceramic bedside lamp', 'South', 12, 5850],
  ['SH-401', 'Pine wall shelf', 'East', 87, 3200],
  ['SH-402', 'Steel storage shelf', 'North', 54, 9600],
  ['SH-403', 'Ladder shelf', 'South', 19, 11500],
  ['TB-501', 'Round meeting table', 'North', 9, 56000],
  ['TB-502', 'Glass coffee table', 'East', 28, 17500],
  ['TB-503', 'Nesting side table', 'South', 73, 6400],
  ['CB-601', 'Filing cabinet', 'North', 36, 14900],
  ['CB-602', 'Display cabinet', 'East', 5, 38000],
  ['CB-603', 'Key cabinet', 'South', 140, 2750],
  ['RG-701', 'Wool rug', 'South', 21, 22000],
  ['RG-702', 'Jute runner rug', 'East', 48, 6900],
  ['ST-801', 'Bar stool', 'North', 95, 5400],
  ['ST-802', 'Step stool', 'East', 132, 2900],
];

export const products: readonly Product[] = catalogue.map(([sku, name, warehouse, inStock, price]) => ({
  sku,
  name,
  warehouse,
  inStock,
  price,
}));

export const customers: readonly string[] = [
  'Acme Ltd',
  'Bluebell Bakery',
  'Copper Kettle Cafe',
  'Driftwood Hotel',
  'Evergreen School',
  'Foxglove Studio',
  'Granite Works',
];

/** The item at `index`, going round the list as often as needed. */
function cycle<T>(items: readonly T[], index: number): T {
  return items[index % items.length] as T;
}

/** Newest first, and the same on every start. */
export const orders: readonly Order[] = Array.from({ length: 60 }, (_, index): Order => {
  const product = cycle(products, index * 5);
  const quantity = 1 + ((index * 7) % 12);
  return {
    number: `SO-${1001 + index}`,
    customer: cycle(customers, index * 3),
    product: product.name,
    quantity,
    total: quantity * product.price,
    status: cycle(['Shipped', 'Open', 'Shipped', 'Packed', 'Open', 'Shipped', 'Cancelled', 'Packed'] as const, index),
    paid: index % 3 !== 1,
    deliveryDate: new Date(Date.UTC(2026, 8, 1 + index * 2)).toISOString().slice(0, 10),
    express: index % 5 === 0,
    notes: cycle(['', 'Deliver to the side entrance.', '', 'Call before delivery.', ''], index),
  };
}).reverse();

function contains(text: string, part: string): boolean {
  return text.toLowerCase().includes(part.trim().toLowerCase());
}

export function searchProducts(query: string): Product[] {
  return products.filter((product) => contains(product.name, query) || contains(product.sku, query));
}

export function searchOrders(filter: OrderFilter, among: readonly Order[] = orders): Order[] {
  return among.filter(
    (order) =>
      contains(order.customer, filter.customer ?? '') &&
      (!filter.status || order.status === filter.status) &&
      !(filter.onlyUnpaid && order.paid),
  );
}

/** A page number out of range gives the nearest page. */
export function pageOf(found: readonly Order[], wanted: number): OrderPage {
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const page = Math.min(pages, Math.max(1, Math.trunc(wanted) || 1));
  return { orders: found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), page, pages, total: found.length };
}

export function formatPrice(cents: number): string {
  return (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}
