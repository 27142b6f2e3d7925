import { create } from 'zustand';
import type { Finding } from '../../shared/operations/clients';
import type { Result } from '../../shared/problem';
import { call } from '../host';

export const useHelp = create<{ checking: boolean; findings?: Result<Finding[]> }>(() => ({ checking: false }));

export async function examine(): Promise<void> {
  if (useHelp.getState().checking) return;
  useHelp.setState({ checking: true, findings: undefined });
  useHelp.setState({ findings: await call('examine'), checking: false });
}
