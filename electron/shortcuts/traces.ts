import type { Flow } from '../../shared/flow';
import { signInKeyOf } from '../library/sign-ins';
import type { Way } from './learned';

/** What each sign-in did last. Sites remember filters by session, and a flow's first steps may be what resets them. */
export class Traces {
  private readonly latest = new Map<string, string>();

  /** Call it during the sign-in's turn. True if the sign-in last went this same way. */
  leave(flow: Flow, way?: Way): boolean {
    const key = JSON.stringify(signInKeyOf(flow));
    const trace = way ? JSON.stringify([flow.name, way.template]) : '';
    const isSame = this.latest.get(key) === trace;
    this.latest.set(key, trace);
    return isSame;
  }
}
