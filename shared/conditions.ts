/** What a check, a wait or an "only if" looks for. */
import { z } from 'zod';
import { Reading } from './reading';
import { Text } from './schema';
import { Target } from './target';

export const Condition = z.discriminatedUnion('is', [
  /** The page shows this text. A template. */
  z.strictObject({ is: z.literal('text'), text: Text.min(1, 'Type the text to look for.') }),
  z.strictObject({ is: z.literal('element'), target: Target }),
  /** The element or field holds this value. A template. */
  z.strictObject({ is: z.literal('value'), target: Target, value: Text }),
  /** The list has at least one row. */
  z.strictObject({ is: z.literal('list'), target: Target, reading: Reading }),
]);
export type Condition = z.infer<typeof Condition>;
