/** Showing what a flow file or a Chrome recording would do, and adding it to the library. */
import type { Handlers } from '../../shared/contract';
import { allSteps, type Flow } from '../../shared/flow';
import { quoteList, valueText } from '../../shared/inputs';
import { mayChange } from '../../shared/lead-in';
import type { ImportPreview, ImportRequest, importOperations } from '../../shared/operations/importing';
import { AppError } from '../../shared/problem';
import { sentenceText } from '../../shared/sentences';
import type { Step } from '../../shared/steps';
import { intentOf } from '../changes/labels';
import { isPlainWrite } from '../changes/requests';
import { type Converted, convertRecording } from '../formats/chrome-recorder/convert';
import { isRecording, recordingIn } from '../formats/chrome-recorder/file';
import { flowIn } from '../formats/flow-file';
import { type JsonFile, readJsonFile } from '../formats/json-file';
import type { Library } from '../library/library';
import { signInKeyOf } from '../library/sign-ins';
import { checkToolName } from './flow-handlers';

type Read = Converted & Pick<JsonFile, 'encoding'> & Pick<ImportPreview, 'source'>;

function read({ base64, name, secrets = [] }: ImportRequest): Read {
  if (name !== undefined) checkToolName(name);
  const { data, encoding } = readJsonFile(Buffer.from(base64, 'base64'));
  const recording = isRecording(data) ? recordingIn(data) : undefined;
  const plain: Converted = recording
    ? convertRecording(recording)
    : { flow: flowIn(data), secrets: {}, omitted: [], fields: new Map() };
  const unknown = secrets.filter((input) => !plain.fields.has(input));
  if (unknown.length > 0)
    throw new AppError('usage', `The file has no typed value named ${quoteList(unknown)} to keep secret.`);
  const fields = secrets.flatMap((input) => plain.fields.get(input) ?? []);
  const converted = recording && fields.length > 0 ? convertRecording(recording, fields) : plain;
  return { ...converted, encoding, source: recording ? 'chrome-recorder' : 'flow' };
}

/** By its own mark, by the requests that it is said to make, or by what its button is called. A file can leave marks out. */
function changingSteps(flow: Flow): Step[] {
  const unclaimed = { ...flow, readOnly: flow.readOnly ? undefined : flow.readOnly };
  const sendsWrite = (step: Step): boolean =>
    [...(step.effects?.requests ?? []), ...(step.kind === 'open' ? [{ method: 'GET', address: step.url }] : [])].some(
      ({ method, address: url }) =>
        URL.canParse(url) && isPlainWrite({ method, url, body: '', kind: 'page' }, flow.sites),
    );
  const isNamedSo = (step: Step): boolean => {
    if (step.kind !== 'click' || step.target.holds?.in === 'name') return false;
    const { label, fingerprint } = step.target;
    const intents = [label, fingerprint.name ?? ''].map((words) => intentOf('click', words));
    // Notices and sign-ins have buttons such as “Confirm” and “Reject all”.
    if (step.optional && /cookie|reject/i.test(label)) return false;
    const isOfTask = flow.steps.includes(step) && !step.optional && fingerprint.role !== 'link';
    return intents.includes('destroys') || (intents.includes('writes') && isOfTask);
  };
  return allSteps(flow).filter(
    (step) =>
      !step.off && (mayChange(unclaimed, step) || isNamedSo(step) || (flow.steps.includes(step) && sendsWrite(step))),
  );
}

function* notesOn({ flow, secrets, encoding, source }: Read, { signIns, vault }: Library): Generator<string> {
  const key = signInKeyOf(flow);
  const site = new URL(flow.sites[0] ?? '').host;
  const saved = vault.protection === 'locked' ? undefined : signIns.get(key);
  const steps = allSteps(flow).filter(({ off }) => !off);
  const names = Object.keys(secrets);
  if (key.account) yield `It signs in to ${site} as ${quoteList([key.account])}.`;
  const { cookies = [], origins = [], sessionStorage = {} } = saved?.session ?? {};
  // Every run leaves a session, also on a site that keeps nothing.
  if ([...cookies, ...origins, ...Object.values(sessionStorage).flat()].length > 0)
    yield `It will use the sign-in that you have saved for ${site}.`;
  if (names.length > 0)
    yield 'The passwords in the recording move to ShowOnce’s encrypted secrets. The file still holds them, so delete it afterwards.';
  if (names.some((name) => (saved?.secrets.byName[name]?.value ?? secrets[name]?.value) !== secrets[name]?.value))
    yield 'You have saved another password for this account, and that one is kept.';
  if (source === 'flow' && steps.some((step) => step.kind === 'secret' && !saved?.secrets.byName[step.secret]))
    yield 'The file holds no passwords. Give yours on the Sign-ins screen before the first run.';
  if (steps.some(({ kind }) => kind === 'upload')) yield 'It uploads files from the folders that you have allowed.';
  if (steps.some(({ download }) => download)) yield 'It downloads files.';
  if (encoding)
    yield `The file is not saved as Unicode, and was read as ${encoding}. Check that its letters look right.`;
}

function preview(file: Read, request: ImportRequest, library: Library): ImportPreview {
  const { flow, source, omitted, fields } = file;
  const name = request.name ?? flow.name;
  const examples = Object.fromEntries(
    flow.inputs.flatMap(({ name, fixed }) => (fixed === undefined ? [] : [[name, fixed]])),
  );
  const sentences = (steps: Step[]): string[] => steps.map((step) => sentenceText(step, examples));
  const changes = sentences(changingSteps(flow));
  return {
    source,
    title: flow.title,
    name,
    freeName: library.flows.freeName(name),
    sites: flow.sites,
    steps: sentences(allSteps(flow).filter(({ off }) => !off)),
    changes,
    isClaimDoubtful: changes.length > 0 && (flow.readOnly ?? !flow.steps.some((step) => mayChange(flow, step))),
    inputs: flow.inputs.map(({ name, label, example }) => ({
      name,
      label,
      example: valueText(example).slice(0, 200),
      mayBeSecret: fields.has(name),
    })),
    notes: [...notesOn(file, library)],
    omitted,
  };
}

function withVerdict(flow: Flow, readOnly: boolean | undefined): Flow {
  if (readOnly !== false) return readOnly ? { ...flow, readOnly } : flow;
  const changing = changingSteps(flow);
  const { readOnly: _claim, ...rest } = flow;
  return { ...rest, steps: flow.steps.map((step) => (changing.includes(step) ? { ...step, changes: true } : step)) };
}

/** What is saved already may be newer than the recording, so it stays. */
function keepSecrets({ signIns }: Library, { flow, secrets }: Read): void {
  const key = signInKeyOf(flow);
  const saved = signIns.get(key);
  const fresh = Object.entries(secrets).filter(([name]) => !Object.hasOwn(saved.secrets.byName, name));
  const procedure = flow.signIn && !saved.procedure ? { steps: flow.signIn.steps, sites: flow.sites } : undefined;
  if (fresh.length > 0) signIns.saveRecorded(key, { procedure, secrets: Object.fromEntries(fresh) });
}

export function importHandlers(library: Library, onChange: () => void): Handlers<typeof importOperations> {
  return {
    previewImport: (request) => preview(read(request), request, library),
    importFlow(request) {
      const file = read(request);
      const { flow, source, secrets } = file;
      // A recording has only a title, and nobody chose the name that comes of it.
      const name = request.name ?? (source === 'flow' ? flow.name : library.flows.freeName(flow.name));
      const detail = library.transaction(() => {
        if (Object.keys(secrets).length > 0) keepSecrets(library, file);
        return library.flows.add({ ...withVerdict(flow, request.readOnly), name });
      });
      onChange();
      return detail;
    },
  };
}
