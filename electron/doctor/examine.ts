/** What `showonce doctor` and the Help screen check. No finding quotes a file, a variable or a page. */
import { createServer } from 'node:net';
import type { hostOperations, OutputOf } from '../../shared/contract';
import type { AppView, Finding } from '../../shared/operations/clients';
import { type Problem, toResult } from '../../shared/problem';
import type { SystemInfo } from '../../shared/views';
import { Apps } from '../clients/apps';
import { errorCode, hasNoRoom } from '../host/process/home';

type Question = 'getSystem' | 'getSettings' | 'getServing' | 'getClientConfig' | 'checkBrowser' | 'checkConnection';
export type AskHost = <K extends Question>(question: K) => Promise<OutputOf<(typeof hostOperations)[K]>>;
type Verdict = Omit<Finding, 'title'>;

export const failure = ({ message, advice }: Problem): Verdict => ({ state: 'failed', text: message, advice });

const KEYCHAIN: Record<SystemInfo['keyProtection'], Verdict> = {
  keychain: { state: 'ok', text: 'It protects the key to your saved sign-ins.' },
  file: {
    state: 'warning',
    text: 'None was available, so the key to your saved sign-ins is a file in the data folder.',
    advice: 'Keep that folder private.',
  },
  locked: {
    state: 'failed',
    text: 'It did not give ShowOnce its key, so flows cannot sign in.',
    advice: 'Unlock the keychain, then quit and reopen ShowOnce.',
  },
};

async function browser(ask: AskHost): Promise<Verdict> {
  const [states, system] = await Promise.all([ask('checkBrowser'), ask('getSystem')]);
  const down = states.filter(({ state }) => state !== 'up');
  if (down.length === 0) {
    const name = system.browser?.name ?? '';
    return { state: 'ok', text: `Flows can run in ${name}.` };
  }
  const reasons = down.map(({ place, reason = 'It does not answer.' }) =>
    place === 'this computer' ? reason : `${place}: ${reason}`,
  );
  return {
    state: down.length < states.length ? 'warning' : 'failed',
    text: reasons.join(' '),
    advice: system.browser ? 'Check that the browser opens by itself.' : 'Install one, or download one in Settings.',
    screen: 'settings',
  };
}

/** The code of the error, or nothing if the port is free. */
function tryPort(port: number): Promise<string> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy()).once('error', (error) => resolve(errorCode(error)));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve('')));
  });
}

async function httpPort(ask: AskHost): Promise<Verdict> {
  const [{ httpUrl, httpProblem }, { port }] = await Promise.all([ask('getServing'), ask('getSettings')]);
  if (httpUrl) return { state: 'ok', text: `ShowOnce listens at ${httpUrl}.` };
  const warning = (text: string): Verdict => ({
    state: 'warning',
    text,
    advice: 'Only apps that connect by address need it. Choose another port in Settings.',
    screen: 'settings',
  });
  if (httpProblem) return httpProblem.code === 'busy' ? warning(httpProblem.message) : failure(httpProblem);
  // A host that a command has started does not listen.
  if (port === 0) return { state: 'ok', text: 'ShowOnce takes any free port.' };
  const fault = await tryPort(port);
  if (!fault) return { state: 'ok', text: `Port ${port} is free for ShowOnce.` };
  return warning(
    fault === 'EADDRINUSE' ? `Port ${port} is in use by another program.` : `Port ${port} could not be opened.`,
  );
}

async function dataFolder(ask: AskHost): Promise<Verdict> {
  const { home } = await ask('getSystem');
  if (hasNoRoom(home)) return { state: 'failed', text: 'The disk is full.', advice: 'Free some space and try again.' };
  return { state: 'ok', text: `The library in ${home} opens.` };
}

async function connection(ask: AskHost): Promise<Verdict> {
  const [{ warning }, { paused }] = await Promise.all([ask('getClientConfig'), ask('getSettings')]);
  if (warning) return { state: 'failed', text: warning };
  if (paused) return { state: 'warning', text: 'Serving is paused, so no call runs.', screen: 'settings' };
  const [{ version: installed }, { version: running }] = await Promise.all([ask('checkConnection'), ask('getSystem')]);
  // Closing the window does not end the app, so it can outlast an update by weeks.
  if (installed && installed !== running) {
    return {
      state: 'warning',
      text: `Version ${installed} is installed, but version ${running} is still running.`,
      advice: 'Quit ShowOnce and your AI apps, then open them again.',
    };
  }
  return { state: 'ok', text: 'ShowOnce answers when it is started as an AI app starts it.' };
}

function appVerdict({ state, problem }: AppView): Verdict {
  const screen = 'connect';
  if (problem)
    return {
      state: state === 'unreadable' ? 'failed' : 'warning',
      text: problem.message,
      advice: problem.advice,
      screen,
    };
  if (state === 'connected') return { state: 'ok', text: 'It is connected.' };
  if (state === 'by-address') return { state: 'ok', text: 'It is set up to connect by address, which was not tried.' };
  if (state === 'missing') return { state: 'note', text: 'It was not found on this computer.' };
  if (state === 'found') return { state: 'note', text: 'It is installed, and not connected.', screen };
  return {
    state: 'warning',
    text: 'Its connection is out of date, and may not start this copy of ShowOnce.',
    advice: 'Connect it again.',
    screen,
  };
}

async function apps(ask: AskHost): Promise<Finding[]> {
  const [config, { home }] = await Promise.all([ask('getClientConfig'), ask('getSystem')]);
  const editable = new Apps(config, home).list().filter(({ state }) => state !== 'manual');
  return editable.map((app) => ({ title: app.name, ...appVerdict(app) }));
}

export async function examine(ask: AskHost): Promise<Finding[]> {
  const checks: [string, (ask: AskHost) => Promise<Verdict | Finding[]>][] = [
    ['Browser', browser],
    ['Keychain', async () => KEYCHAIN[(await ask('getSystem')).keyProtection]],
    ['Port', httpPort],
    ['Data folder', dataFolder],
    ['Connection', connection],
    ['AI apps', apps],
  ];
  const findings: Finding[] = [];
  // In turn, so that a slow computer does not fail a check for being busy with another.
  for (const [title, check] of checks) {
    const result = await toResult(() => check(ask));
    const found = result.ok ? result.value : failure(result.problem);
    findings.push(...(Array.isArray(found) ? found : [{ title, ...found }]));
  }
  return findings;
}
