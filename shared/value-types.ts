/** How a site writes numbers, money and dates. Pages are read as text, and the host converts it. */
import { z } from 'zod';

const Decimal = z.enum(['.', ',']);

export const ValueType = z.discriminatedUnion('is', [
  z.strictObject({ is: z.literal('number'), decimal: Decimal }),
  /** `currency` is the sign or code as the page writes it. */
  z.strictObject({ is: z.literal('money'), decimal: Decimal, currency: z.string().max(20) }),
  /** `format` is such as `DD.MM.YYYY`. */
  z.strictObject({ is: z.literal('date'), format: z.string().max(40) }),
]);
export type ValueType = z.infer<typeof ValueType>;
