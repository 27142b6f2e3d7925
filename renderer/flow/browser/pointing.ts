/** What the editor does in a real browser: pointing at something, and recording more. */
import type { Pointed } from '../../../shared/operations/recording';

/**
 * Replays the flow as far as `afterStepId` in a visible browser, and lets the person point there.
 * Undefined if they cancel or it fails, which it tells them itself.
 */
export async function pointAt(_request: {
  flowId: string;
  afterStepId: string;
  purpose: 'element' | 'result';
}): Promise<Pointed | undefined> {
  return undefined;
}

/** Replays as far as `afterStepId`, records more, and stores the flow with the new steps in that place. */
export async function recordAfter(_request: { flowId: string; afterStepId: string }): Promise<boolean> {
  return false;
}
