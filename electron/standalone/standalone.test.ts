import { globSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Run } from '../../shared/run';
import { dataReply } from '../mcp/replies';
import { searchFlow } from '../mcp/testing';
import { ON_THE_SCREEN } from '../replay/keyring';
import { REWORDINGS, reword, rewordReply } from './advice';
import { Records } from './records';
import { secretsFor, variablesOf } from './secrets';

describe('secrets', () => {
  const at = (name: string, site: string) => searchFlow(name, site, { httpAuth: { site, account: 'ann' } });
  const [orders, stock, bank] = [
    at('orders', 'https://shop.example'),
    at('stock', 'https://shop.example'),
    at('bank', 'https://bank.example'),
  ];

  test('tools of one sign-in share a variable', () => {
    expect(variablesOf(stock, [orders, stock])).toEqual(['SHOWONCE_SECRET_HTTP_PASSWORD']);
    expect(secretsFor(stock, [orders, stock], { http_password: 'a', other: 'b' })).toEqual({ http_password: 'a' });
  });

  test('one site’s password never goes to another', () => {
    const given = { http_password: 'whose?', orders__http_password: 'the shop’s' };
    expect(variablesOf(bank, [orders, bank])).toEqual(['SHOWONCE_SECRET_BANK__HTTP_PASSWORD']);
    expect(secretsFor(bank, [orders, bank], given)).toEqual({});
    expect(secretsFor(orders, [orders, bank], given)).toEqual({ http_password: 'the shop’s' });
  });
});

describe('advice', () => {
  test('each rewording is of something that the runner still says', () => {
    const said = globSync('{electron/{replay,mcp,browser}/*.ts,shared/problem.ts}')
      .map((file) => readFileSync(file, 'utf8'))
      .join()
      .replace(/\$\{ON_THE_SCREEN\}/g, ON_THE_SCREEN)
      .replace(/\$\{remedy\}/, `Save the present password ${ON_THE_SCREEN}, or set. Record the task again`);
    expect(REWORDINGS.filter(([pattern]) => !pattern.test(said))).toEqual([]);
  });

  test('it names the tool’s own variable, and leaves a site’s text alone', () => {
    const advice = `Save the present password ${ON_THE_SCREEN}, or set SHOWONCE_SECRET_PASSWORD.`;
    expect(reword(advice, 'bank__')).toBe('Set SHOWONCE_SECRET_BANK__PASSWORD.');
    const reply = dataReply({ status: 'done', content: advice, more: 'Nothing more.' });
    expect(rewordReply(reply)).toEqual(reply);
  });
});

describe('the note of changes', () => {
  function begin() {
    const folder = mkdtempSync(join(tmpdir(), 'showonce-changes-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const run = { id: 'a1', flowId: 'order', status: 'running', startedAt: Date.now(), steps: [] } as unknown as Run;
    const first = new Records(folder);
    first.save(run);
    const seen = () => new Records(folder).recentCalls('order', 0).map(({ summary }) => summary.status);
    return { folder, run, first, seen };
  }

  test('another process sees a change from when it begins', () => {
    const { run, first, seen } = begin();
    expect(seen()).toEqual([]);
    first.markWrote(run.id);
    expect(seen()).toEqual(['unknown']);
    first.saveEnded({ ...run, status: 'done' });
    expect(seen()).toEqual(['done']);
    first.clearWrote(run.id);
    expect(seen()).toEqual([]);
  });

  test('one that is too old to be repeated is removed', () => {
    const { folder, run, first, seen } = begin();
    first.markWrote(run.id);
    first.saveEnded({ ...run, status: 'done' });
    utimesSync(join(folder, 'a1.json'), 1000, 1000);
    expect(seen()).toEqual([]);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a change that cannot be noted is not made', () => {
    const { folder, run } = begin();
    const records = new Records(join(folder, 'gone'));
    records.save(run);
    rmSync(join(folder, 'gone'), { recursive: true });
    expect(() => records.markWrote(run.id)).toThrow('The change was not sent');
  });
});
