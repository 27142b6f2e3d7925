/** ShowOnce as a client meets it: a recorded and published flow, called through the relay, with history on. */
import { Settings } from '../../shared/settings';
import type { Studio } from '../engine/studio';
import { goodText, LAUNCH, type Way } from './way';

function valuesIn(result: unknown): unknown[] {
  return typeof result === 'object' && result ? Object.values(result).flatMap(valuesIn) : [result];
}

/** Each setting needs a studio of its own, so that neither warms the other's tab or teaches it anything. */
export function showOnce(ownStudio: () => Promise<Studio>, shortcuts: boolean): Way {
  return async (task) => {
    const studio = await ownStudio();
    const { host } = studio;
    if ('shortcuts' in Settings.shape) await host.call('setSetting', { key: 'shortcuts', value: shortcuts });
    const { flow, detail } = await task.record(studio);
    await host.call('publishFlow', { id: detail.id, approval: false });
    const client = await studio.cli.relay({ SHOWONCE_BROWSER: LAUNCH.executablePath ?? '' });
    const tool = (await client.listTools()).tools.find(({ name }) => name === flow.name);
    return {
      definitionBytes: Buffer.byteLength(JSON.stringify(tool)),
      async call(input) {
        const instead = task.instead(input);
        const values = Object.fromEntries(flow.inputs.map(({ name, example }) => [name, instead[String(example)]]));
        const reply = await client.call(flow.name, values);
        const text = goodText(reply);
        const { status: _done, ...results } = reply.structuredContent ?? {};
        const [result] = Object.values(results);
        return {
          answer: task.answerIn(result),
          replyBytes: Buffer.byteLength(text),
          valueBytes: Buffer.byteLength(valuesIn(result).join('\n')),
        };
      },
      async lastRun() {
        const [last] = await host.call('listRuns', { flowId: detail.id, limit: 1 });
        return host.call('getRun', { id: last?.id ?? '' });
      },
      close: () => client.close(),
    };
  };
}
