import { healthWords } from '../../shared/health';
import { AppError } from '../../shared/problem';
import { findTool, withHost } from './connect';
import { tell } from './terminal';

export async function check(tool: string, { schedule }: { schedule?: string }): Promise<void> {
  if (schedule !== undefined) {
    const checked = schedule === 'on';
    await withHost(async (host) => host.call('setChecked', { id: (await findTool(host, tool)).id, checked }));
    return tell(
      checked ? `“${tool}” is not left out of the regular checks.` : `“${tool}” is left out of the regular checks.`,
    );
  }
  const askedAt = Date.now();
  const health = await withHost(async (host) => {
    const { id } = await findTool(host, tool);
    await host.call('checkNow', { id });
    return (await host.call('listFlows', undefined)).find((flow) => flow.id === id)?.health;
  });
  if (!health || (health.checkedAt ?? 0) < askedAt) throw new AppError('stopped', 'The check was stopped.');
  const { passed, trouble } = health;
  const news = [healthWords(health)?.concat('.'), trouble?.problem.message].filter(Boolean).join(' ');
  if (!passed) throw new AppError('check', news || 'The flow ended at one of its stop steps.');
  tell(`“${tool}” works. ${news}`.trim());
}
