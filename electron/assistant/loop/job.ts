/** What the person asked for: a new task, or a repair. */
import { originOf, parseAddress } from '../../../shared/address';
import type { Flow } from '../../../shared/flow';
import type { Values } from '../../../shared/inputs';
import { MAX_TASK_CHARS, type TaskRequest } from '../../../shared/operations/describing';
import { AppError } from '../../../shared/problem';
import { examplesOf } from '../../host/health/verdict';
import type { Library } from '../../library/library';
import { REDACTED, redactorFor } from '../../redact';
import { REPAIR_TASK, taskText } from './prompt';

export interface Job {
  /** For the person. */
  title: string;
  /** For the model. */
  task: string;
  /** The arguments of `start_exploring`. */
  start: Record<string, unknown>;
  /** The origins that the model may open without asking. The first is where it starts. */
  sites: string[];
  usesSignIn: boolean;
  secrets: Record<string, string>;
  repairs?: { flow: Flow; inputs: Values };
}

/** People write the password into what they say as well. */
export function forModel(words: string, secrets: Job['secrets']): string {
  if (words.length > MAX_TASK_CHARS)
    throw new AppError('usage', `The task is longer than ${MAX_TASK_CHARS} characters.`);
  const { password } = secrets;
  return password ? redactorFor([password])(words.trim()).replaceAll(REDACTED, '{{secret:password}}') : words.trim();
}

export function taskJob({ task, url, account, password }: TaskRequest): Job {
  if (!task.trim()) throw new AppError('usage', 'Say what the task is.');
  const secrets: Job['secrets'] = password ? { password } : {};
  const address = parseAddress(url);
  return {
    task: taskText(forModel(task, secrets), Boolean(password)),
    title: redactorFor(Object.values(secrets))(task.trim()),
    start: { url: address, account: account || undefined },
    sites: [originOf(address)],
    usesSignIn: account !== undefined,
    secrets,
  };
}

export function repairJob({ flows, runs }: Pick<Library, 'flows' | 'runs'>, flowId: string, runId?: string): Job {
  const { flow } = flows.get(flowId);
  const examples = examplesOf(flow);
  const ofRun = Object.entries(runId ? runs.get(runId).inputs : {});
  const inputs = {
    ...examples,
    ...Object.fromEntries(ofRun.filter(([name]) => flow.inputs.some((input) => input.name === name))),
  };
  return {
    title: flow.title,
    task: REPAIR_TASK,
    start: { repair_flow: flow.name, inputs },
    sites: flow.sites,
    usesSignIn: true,
    secrets: {},
    repairs: { flow, inputs },
  };
}
