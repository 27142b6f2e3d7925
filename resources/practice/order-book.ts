import { z } from 'zod';
import { type Order, orders, type Product, products } from './data';

const QUANTITY = 'Enter a quantity from 1 to 999.';

const OrderForm = z.object(
  {
    customer: z
      .string('Enter a customer.')
      .trim()
      .min(1, 'Enter a customer.')
      .max(100, 'Keep the customer under 100 characters.'),
    product: z
      .unknown()
      .transform((sku) => products.find((product) => product.sku === sku))
      .pipe(z.custom<Product>((product) => product !== undefined, 'Choose a product.')),
    quantity: z.coerce.number(QUANTITY).int(QUANTITY).min(1, QUANTITY).max(999, QUANTITY),
    deliveryDate: z.iso.date('Enter a delivery date.'),
    express: z.boolean().default(false),
    notes: z.string().trim().max(500, 'Keep the notes under 500 characters.').default(''),
  },
  'Fill in the form.',
);

/** The fixed orders, and those placed since the site started. */
export class OrderBook {
  readonly orders: Order[] = [...orders];

  place(form: unknown): { order: Order } | { problems: string[] } {
    const parsed = OrderForm.safeParse(form);
    if (!parsed.success) return { problems: [...new Set(parsed.error.issues.map((issue) => issue.message))] };
    const { product, ...fields } = parsed.data;
    const order: Order = {
      ...fields,
      number: `SO-${1001 + this.orders.length}`,
      product: product.name,
      total: product.price * fields.quantity,
      status: 'Open',
      paid: false,
    };
    this.orders.unshift(order);
    return { order };
  }
}
