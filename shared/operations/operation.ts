import { z } from 'zod';

export interface Operation<Schema extends z.ZodType, Output> {
  input: Schema;
  /** Carries the type only. */
  output?: Output;
}
export const returns =
  <Output>() =>
  <Schema extends z.ZodType>(input: Schema): Operation<Schema, Output> => ({ input });

export const None = z.void();
export const ById = z.object({ id: z.string() });
