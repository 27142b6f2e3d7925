/** What comes before a call that changes something: it may be a repeat, or have nobody to approve it. */
import { isReadOnly } from '../../shared/flow';
import { AppError } from '../../shared/problem';
import { REPEAT_MINUTES, type Run } from '../../shared/run';
import type { PublishedFlow } from '../host/types';
import type { Call } from './calls';
import { canElicit, confirmsRepeat } from './elicitation';

function nobodyToAsk(tool: string): AppError {
  return new AppError(
    'no_display',
    'Nothing was run. This tool changes something and needs the user’s approval, but the ShowOnce app is not open and this client cannot ask (it has no elicitation).',
    {
      advice: `Ask the user to open ShowOnce, then call again. The user can also turn approval off, with “showonce publish ${tool} --no-approval”.`,
    },
  );
}

/** `note` is set if the run is that of an earlier call. */
export async function startCall(
  call: Call,
  published: PublishedFlow,
  inputs: Record<string, unknown>,
): Promise<{ run: Run; note?: string }> {
  const { core, caller, context } = call;
  if (isReadOnly(published.flow)) return { run: core.startPublished(published, inputs, caller) };
  let earlier = core.repeats.earlier(published, inputs);
  if (earlier && earlier.status !== 'running' && canElicit(call)) {
    if (await confirmsRepeat(call, earlier)) core.repeats.allow(earlier.id);
    if (context.signal.aborted) throw new AppError('stopped', 'The call was cancelled before it began.');
    // Another call may have started meanwhile. Nothing is awaited between this look and the start.
    earlier = core.repeats.earlier(published, inputs);
  }
  if (earlier) {
    const how = canElicit(call)
      ? 'confirm it when this client asks'
      : 'choose “Allow a repeat” on that run in the ShowOnce app’s History';
    const note = `This repeats an identical call from the last ${REPEAT_MINUTES} minutes, so nothing new was run: this is the earlier run. To make the change a second time, the user must ${how}; call again for that.`;
    return { run: earlier, note };
  }
  if (published.approval && !core.asks.hasWindow && !canElicit(call)) throw nobodyToAsk(published.flow.name);
  return { run: core.startPublished(published, inputs, caller) };
}
