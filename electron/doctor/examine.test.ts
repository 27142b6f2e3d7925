import { expect, test } from 'vitest';
import { type AskHost, examine } from './examine';

test.each([
  ['0.1.0', { state: 'ok' }],
  ['0.2.0', { state: 'warning', text: 'Version 0.2.0 is installed, but version 0.1.0 is still running.' }],
])('with %s installed and 0.1.0 running', async (version, verdict) => {
  const answers: Record<string, object> = {
    getSystem: { version: '0.1.0' },
    getSettings: { port: 0 },
    checkConnection: { version },
  };
  const findings = await examine((async (question) => answers[question] ?? {}) as AskHost);
  expect(findings.find(({ title }) => title === 'Connection')).toMatchObject(verdict);
});
