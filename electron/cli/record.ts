import { parseAddress, splitLogin } from '../../shared/address';
import { quoteList } from '../../shared/inputs';
import { translate, translateStep } from '../../shared/language/translate';
import type { RecordingEnd, RecordingView } from '../../shared/operations/recording';
import { AppError } from '../../shared/problem';
import { sentenceText } from '../../shared/sentences';
import type { HostLink } from '../host/process/link';
import { withHost } from './connect';
import { interruption, tell, tellAsItIs } from './terminal';

/** Returns a listener that prints each step and notice once. */
function narrator(): (view: RecordingView) => void {
  const told = new Set<string>();
  const tellOnce = (key: string, text: string): void => {
    if (!told.has(key)) tellAsItIs(`  ${text}`);
    told.add(key);
  };
  return ({ signInSteps, steps, notices }) => {
    for (const step of [...signInSteps, ...steps]) tellOnce(step.id, translateStep(sentenceText(step)));
    for (const notice of notices) tellOnce(notice, translate(`Note: ${notice}`));
  };
}

function endOf(host: HostLink): Promise<RecordingEnd> {
  return new Promise((resolve) => {
    host.on('recordingEnded', resolve);
    const advice = '“showonce list” shows what was saved.';
    const problem = { code: 'stopped', message: 'ShowOnce closed during the recording.', advice } as const;
    void host.channel.closed.then(() => resolve({ problem }));
  });
}

interface RecordOptions {
  name: string;
  readOnly?: boolean;
  account?: string;
  signedOut?: boolean;
}

export async function record(address: string, options: RecordOptions): Promise<void> {
  const url = parseAddress(splitLogin(address).address);
  const account = options.signedOut ? null : options.account;
  await withHost(async (host) => {
    const ended = endOf(host);
    const interrupted = interruption();
    const narrate = narrator();
    let latest: RecordingView | undefined;
    let listening = false;
    // An event can arrive in the same packet as the answer, before the first line is printed.
    host.on('recording', (view) => {
      latest = view;
      if (listening) narrate(view);
    });
    const first = await host.call('startRecording', {
      url: address,
      name: options.name,
      readOnly: options.readOnly,
      account,
    });
    // Scripts wait for this line, so it is the same in every language.
    tellAsItIs(`Recording ${url} as “${options.name}”. Press Stop in the page or Ctrl+C here to save.`);
    listening = true;
    narrate(latest ?? first);

    // Stopping fails if the recording is ending by itself at that moment, and then the event still comes.
    interrupted.then(() => host.call('stopRecording', {})).catch(() => {});
    const { flowId, problem } = await ended;
    if (!flowId) throw problem ? AppError.from(problem) : new AppError('stopped', 'The recording was discarded.');
    if (problem) tell(problem.message);
    const saved = await host.call('getFlow', { id: flowId }).catch(() => undefined);
    const inputs = saved?.flow.inputs.map((input) => input.name) ?? [];
    tell(`Saved “${saved?.name ?? options.name}”.${inputs.length > 0 ? ` It takes ${quoteList(inputs)}.` : ''}`);
  });
}
