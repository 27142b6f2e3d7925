/** A Chrome Recorder file as a flow, with the secrets that were taken out of it. */
import { randomBytes } from 'node:crypto';
import { isWebAddress, originOf, splitLogin } from '../../../shared/address';
import { DEFAULT_TIME_LIMITS, FLOW_FORMAT, FLOW_FORMAT_VERSION, type Flow } from '../../../shared/flow';
import { LIMITS } from '../../../shared/limits';
import { FIXED_TOOL_NAMES, freeName, toName } from '../../../shared/names';
import { AppError } from '../../../shared/problem';
import { HTTP_PASSWORD } from '../../../shared/secret-names';
import type { Secret } from '../../library/sign-ins';
import { checkFlow } from '../flow-file';
import type { Recording } from './file';
import { gesturesOf, type Omit } from './gestures';
import { secretsIn, splitSignIn } from './sign-in';
import { StepMaker } from './steps';

export interface Converted {
  flow: Flow;
  secrets: Record<string, Secret>;
  /** A sentence for each step of the file that was left out, wholly or in part. */
  omitted: string[];
  /** The place in the file of each input's field, by the input's name. */
  fields: Map<string, number>;
}

const MOST_NOTICES = 20;
const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, Math.round(value)));

/** `secretFields`: the places in the file of further fields whose values are secret. */
export function convertRecording(recording: Recording, secretFields: readonly number[] = []): Converted {
  const left: [number, string][] = [];
  const omit: Omit = ({ number, type }, reason) => {
    if (type !== 'keyUp') left.push([number, `Step ${number} of the recording (${type.slice(0, 40)}): ${reason}`]);
  };
  const gestures = gesturesOf(recording.steps, omit);
  if (gestures.length === 0) {
    throw new AppError('damaged', 'The recording never opens a web page, so there is nothing to import.', {
      advice: 'Record it again in Chrome, starting on an http or https page.',
    });
  }
  if (gestures.length > LIMITS.steps)
    throw new AppError('damaged', `The recording has more than ${LIMITS.steps} steps, the most that can be imported.`);
  const title =
    recording.title.replace(/\s+/g, ' ').trim().slice(0, LIMITS.titleChars).toWellFormed() || 'Imported recording';
  const kinds = secretsIn(gestures, secretFields);
  const { task, signIn, account } = splitSignIn(gestures, kinds);
  const secrets: Record<string, Secret> = {};
  const shared = { kinds, secrets, omit, mark: randomBytes(2).toString('hex') };
  const signInSteps = signIn && new StepMaker('sign-in', signIn, shared).build(title).steps;
  const made = new StepMaker('task', task, shared).build(title);

  const addresses = [...task, ...(signIn ?? [])].flatMap(({ url, leadsTo, target }) => [
    url ?? '',
    leadsTo?.url ?? '',
    target,
  ]);
  const { address = '', login } = addresses.map(splitLogin).find(({ login }) => login) ?? {};
  if (login) secrets[HTTP_PASSWORD] = { value: login.password, account: login.account, site: originOf(address) };
  const { width = 1280, height = 800 } = recording.steps.find(({ type }) => type === 'setViewport') ?? {};
  const longestMs = Math.max(recording.timeout ?? 0, ...gestures.map(({ timeout = 0 }) => timeout));
  const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const omitted = left.sort(([one], [other]) => one - other).map(([, sentence]) => sentence);
  const notices =
    omitted.length > MOST_NOTICES
      ? [
          ...omitted.slice(0, MOST_NOTICES - 1),
          `${omitted.length - MOST_NOTICES + 1} more steps of the recording were left out.`,
        ]
      : omitted;
  const sites = [...new Set(addresses.filter(isWebAddress).map(originOf))];
  const flow: Flow = {
    format: FLOW_FORMAT,
    formatVersion: FLOW_FORMAT_VERSION,
    name: freeName(toName(title, 'recording'), (name) => FIXED_TOOL_NAMES.includes(name)),
    title,
    description: `${title.replace(/[.。]$/, '')} (${new URL(sites[0] ?? '').host})`,
    sites,
    inputs: made.collector.inputs,
    signIn: signInSteps && { account, steps: signInSteps },
    httpAuth: login && { site: originOf(address), account: login.account },
    steps: made.steps,
    notices: notices.length > 0 ? notices : undefined,
    browser: { width: clamp(width, 100, 10_000), height: clamp(height, 100, 10_000), locale, timeZone, visible: false },
    timeLimits: { ...DEFAULT_TIME_LIMITS, stepSeconds: clamp(longestMs / 1000, DEFAULT_TIME_LIMITS.stepSeconds, 3600) },
  };
  return { flow: checkFlow(JSON.parse(JSON.stringify(flow)), 'damaged'), secrets, omitted, fields: made.fields };
}
