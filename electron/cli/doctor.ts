import { translate } from '../../shared/language/translate';
import type { Finding } from '../../shared/operations/clients';
import { AppError, toResult } from '../../shared/problem';
import { examine, failure } from '../doctor/examine';
import { findingLines, reportOf } from '../doctor/report';
import { homeOf } from '../host/process/home';
import { saveOutput } from './apps';
import { withHost } from './connect';
import { print, printJson } from './terminal';

export async function doctor({ json, out }: { json?: boolean; out?: string }): Promise<void> {
  const result = await toResult(() =>
    withHost((host) => examine((question) => host.call(question, undefined as never))),
  );
  // A host that does not start is the finding.
  const findings: Finding[] = result.ok ? result.value : [{ title: 'ShowOnce', ...failure(result.problem) }];
  if (json) printJson(findings.map(({ screen: _screen, ...finding }) => finding));
  else print(findingLines(findings, translate).join('\n'));
  if (out !== undefined) saveOutput(out, reportOf(findings, homeOf(process.env)));
  const failed = findings.filter(({ state }) => state === 'failed').map(({ title }) => translate(title));
  if (failed.length > 0) throw new AppError('check', `These checks failed: ${failed.join(', ')}.`);
}
