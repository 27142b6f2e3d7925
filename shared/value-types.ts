/** How a site writes numbers, money and dates. Pages are read as text, and the host converts it. */
import { z } from 'zod';

/** Absent if only whole numbers were seen. A later `1,234` is then settled by its column or by `group`, or stays text. */
const Decimal = z.enum(['.', ',']).optional();
/** What sets off thousands in the page's language. It counts only while nothing shows the decimal mark. */
const Group = z.enum(['.', ',']).optional();

export const ValueType = z.discriminatedUnion('is', [
  z.strictObject({ is: z.literal('number'), decimal: Decimal, group: Group }),
  /** `currency` is the sign or code as the page writes it. */
  z.strictObject({ is: z.literal('money'), decimal: Decimal, group: Group, currency: z.string().max(20) }),
  /** `format` is such as `DD.MM.YYYY` or `D MMMM YYYY`. Month names are in `language`, or English. */
  z.strictObject({ is: z.literal('date'), format: z.string().max(40), language: z.string().max(40).optional() }),
]);
export type ValueType = z.infer<typeof ValueType>;
