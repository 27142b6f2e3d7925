import { quoteList } from '../../shared/inputs';
import { translateProblem } from '../../shared/language/problems';
import { translate, translateStep } from '../../shared/language/translate';
import { AppError, problemText } from '../../shared/problem';
import { positionText } from '../../shared/queue';
import { doneNote, doneObject, failureText, onEachStep } from '../mcp/replies';
import { findTool, withHost } from './connect';
import { resultText } from './result-text';
import { interruption, print, printJson, tell, tellAsItIs } from './terminal';

/** Reads NAME=VALUE pairs. A value may hold `=` and may be empty. */
export function parseInputs(pairs: string[]): Record<string, string> {
  const inputs = new Map<string, string>();
  for (const pair of pairs) {
    const at = pair.indexOf('=');
    if (at < 1) throw new AppError('usage', `--input takes NAME=VALUE, not ${quoteList([pair])}.`);
    const name = pair.slice(0, at);
    if (inputs.has(name)) throw new AppError('usage', `The input ${quoteList([name])} is given twice.`);
    inputs.set(name, pair.slice(at + 1));
  }
  return Object.fromEntries(inputs);
}

export async function runTool(tool: string, options: { input?: string[]; json?: boolean }): Promise<void> {
  const inputs = parseInputs(options.input ?? []);
  const run = await withHost(async (host) => {
    const { id: flowId } = await findTool(host, tool);
    const report = onEachStep(({ progress, step, within }) =>
      tellAsItIs(within ? `   ${translate(within)}` : `${progress}. ${translateStep(step.sentence)}`),
    );
    host.on('run', report);
    let askId: string | undefined;
    let place: number | undefined;
    host.on('run', ({ waitingFor, position }) => {
      if (position && position !== place) tell(positionText(position));
      place = position;
      if (waitingFor && waitingFor.askId !== askId) tell(waitingFor.text);
      askId = waitingFor?.askId;
    });
    const interrupted = interruption();
    const started = await host.call('startRun', { flowId, inputs });
    report(started);
    // If the host is gone, the wait below says so.
    interrupted.then(() => host.call('stopRun', { id: started.id })).catch(() => {});
    return host.call('waitForRun', { id: started.id });
  });
  if (run.problem?.code === 'stop_step')
    throw new AppError('stop_step', `${translate('The task stopped:')} ${problemText(translateProblem(run.problem))}`);
  // Never `usage`, whatever the run's own problem is: the command was right and the run failed.
  if (run.status !== 'done') throw new AppError('stopped', failureText(run));
  if (options.json) printJson(doneObject(run));
  else print(resultText(run));
  const more = doneNote(run);
  if (more) tell(more);
}
