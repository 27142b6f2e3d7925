import { goesSideBySide } from '../../shared/queue';
import type { Ticket } from '../browser/queue';
import { callerKey } from '../host/admission';
import type { RunRequest } from './runner';
import { signInKeyOf } from './sign-in-key';

/** What a run queues with. */
export function ticketFor({ flow, caller, isAfresh, isAlone, onPosition }: RunRequest): Ticket {
  const key = signInKeyOf(flow);
  return {
    signIn: JSON.stringify(key),
    site: key.site,
    caller: callerKey(caller),
    mayShare: goesSideBySide(flow) && !isAfresh && !isAlone,
    isReturning: isAlone,
    onPosition,
  };
}
