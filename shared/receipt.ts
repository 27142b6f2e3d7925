import { z } from 'zod';

/** A line's words, each as a short hash, so that a flow holds nothing of what the site showed. */
const Wording = z.string().regex(/^[\da-f ]{0,200}$/);

export const ReplyShape = z.strictObject({
  keys: z.array(z.string().max(30)).max(20),
  /** The number by which the site said that all was well. */
  code: z.int().optional(),
  /** It listed errors. */
  complains: z.boolean().optional(),
});
export type ReplyShape = z.infer<typeof ReplyShape>;

/** How the site answered a change that went well. A run's answer is compared with it. */
export const Receipt = z.strictObject({
  /** The line that said so. */
  confirmation: Wording.optional(),
  /** The lines that were new on the page, apart from those in lists. Absent if the recording did not see the page. */
  lines: z.array(Wording).max(60).optional(),
  /** The ids of the steps whose typed text the page then showed. */
  shows: z.array(z.string().max(40)).max(20).optional(),
  /** The site sent the browser on to an address with this path. */
  path: Wording.optional(),
  /** It led to a sign-in page, as a change of password can. */
  signsOut: z.boolean().optional(),
  /** Its status was 202, which promises the work for later. */
  deferred: z.boolean().optional(),
  reply: ReplyShape.optional(),
});
export type Receipt = z.infer<typeof Receipt>;
