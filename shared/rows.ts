/** Reading a list beyond what its page shows: further pages, and each row's own page. */
import { z } from 'zod';
import { Reading } from './reading';
import { Name, Text } from './schema';
import { Target } from './target';

export const MoreRows = z.strictObject({
  /** What the recording saw. `auto`: nothing, as the list fitted on one page. `never`: read only what shows. */
  by: z.enum(['auto', 'next', 'numbers', 'button', 'scroll', 'virtual', 'never']),
});
export type MoreRows = z.infer<typeof MoreRows>;

/** "For each row, open it and read these fields". They become further columns. */
export const EachRow = z.strictObject({
  /** What was clicked in the recorded row. */
  open: Target,
  fields: z
    .array(z.strictObject({ name: Name, label: Text, target: Target, reading: Reading }))
    .min(1)
    .max(50),
});
export type EachRow = z.infer<typeof EachRow>;
