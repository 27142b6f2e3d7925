/** Asking the person through the client's own dialog, where the host has no window. */
import { type ElicitRequestFormParams, ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { ASK_MINUTES, type Ask, type ShownValue, wordsOf } from '../../shared/asks';
import { AppError, messageOf } from '../../shared/problem';
import type { Run } from '../../shared/run';
import { givenValues } from '../host/approval';
import type { Call } from './calls';

const SHOWN_CHARS = 2000;

/** Quoted, so that a value cannot pass for a line of ours. */
function lines(values: ShownValue[]): string[] {
  return values.map(({ label, text }) => {
    const rest = text.length > SHOWN_CHARS ? ` and ${text.length - SHOWN_CHARS} more characters` : '';
    return `${label}: ${JSON.stringify(text.slice(0, SHOWN_CHARS))}${rest}`;
  });
}

function elicit({ context }: Call, params: ElicitRequestFormParams, options: { signal: AbortSignal; timeout: number }) {
  return context.sendRequest({ method: 'elicitation/create', params }, ElicitResultSchema, options);
}

export function canElicit({ core, elicited }: Call): boolean {
  return elicited !== undefined && !core.asks.hasWindow;
}

async function askToApprove(call: Call, ask: Ask<'approval'>): Promise<void> {
  const { asks, events } = call.core;
  const { heading, text } = wordsOf(ask);
  const message = [heading, text, '', ...lines([...ask.values, { label: 'Next step', text: ask.step }])].join('\n');
  const closed = new AbortController();
  const onAsks = (open: Ask[]): void => {
    if (!open.some(({ id }) => id === ask.id)) closed.abort();
  };
  events.on('asks', onAsks);
  try {
    const { action } = await elicit(
      call,
      { message, requestedSchema: { type: 'object', properties: {} } },
      // The ask's own expiry comes first.
      { signal: closed.signal, timeout: (ASK_MINUTES + 1) * 60_000 },
    ).finally(() => events.off('asks', onAsks));
    asks.answer(ask.id, action === 'accept' ? 'approve' : 'decline');
  } catch (error) {
    asks.fail(
      ask.id,
      new AppError('stopped', 'The client could not ask the user for approval, so nothing was changed.', {
        advice: 'Ask the user to open the ShowOnce app, then call again.',
        details: messageOf(error),
      }),
    );
  }
}

/** Whether this client is asking the person what the run waits for. It starts to if it can. */
export function elicitsApproval(call: Call, { waitingFor }: Run): boolean {
  if (waitingFor?.kind !== 'approval' || !canElicit(call)) return false;
  const ask = call.core.asks.list().find(({ id }) => id === waitingFor.askId);
  if (ask?.kind === 'approval' && !call.elicited?.has(ask) && !call.context.signal.aborted) {
    call.elicited?.add(ask);
    void askToApprove(call, ask);
  }
  return true;
}

/** Accepting is not enough, because most repeats are a model's retries: the box must be ticked. */
export async function confirmsRepeat(call: Call, earlier: Run): Promise<boolean> {
  const outcome = earlier.status === 'done' ? 'has just been done' : 'was just tried, and may have made its change,';
  const message = [`“${earlier.title}” ${outcome} with these values. Do it again?`, '', ...lines(givenValues(earlier))];
  const repeat = { type: 'boolean', title: 'Make the same change a second time', default: false } as const;
  const reply = await elicit(
    call,
    { message: message.join('\n'), requestedSchema: { type: 'object', properties: { repeat } } },
    { signal: call.context.signal, timeout: call.replyWithinMs },
  ).catch(() => undefined);
  return reply?.action === 'accept' && reply.content?.repeat === true;
}
