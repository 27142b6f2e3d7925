import type { Contract, Handlers } from './contract';
import { AppError, type Result, toResult } from './problem';

/** Runs an operation that came from another process: checks its name and input, and never throws. */
export function dispatch<C extends Contract>(
  contract: C,
  handlers: Handlers<C>,
  name: string,
  input: unknown,
): Promise<Result<unknown>> {
  return toResult(() => {
    const operation = Object.hasOwn(contract, name) ? contract[name] : undefined;
    if (!operation) throw new AppError('usage', `ShowOnce has no operation named “${name}”.`);
    const parsed = operation.input.safeParse(input ?? undefined);
    if (!parsed.success) {
      throw new AppError('usage', `The request for “${name}” is not valid.`, { details: parsed.error.message });
    }
    return (handlers[name] as (input: unknown) => unknown)(parsed.data);
  });
}
