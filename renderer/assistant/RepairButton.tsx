import { Button } from '@radix-ui/themes';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../shared/problem';
import { saveAllEdits } from '../flow/editor';
import { go } from '../shell/navigation';
import { attempt } from '../shell/toasts';
import { useHasModel } from './store';

/** The failures that other steps could cure. */
const OF_THE_PAGE = /^(target_missing|target_ambiguous|no_effect|covered|timeout)$/;

export function RepairButton({
  flowId,
  problem,
  runId,
}: {
  flowId: string;
  problem: Problem;
  runId?: string;
}): ReactNode {
  const hasModel = useHasModel();
  if (!hasModel || !problem.stepId || !OF_THE_PAGE.test(problem.code)) return null;
  async function repair(): Promise<void> {
    await saveAllEdits();
    if ((await attempt('repairWithModel', { flowId, runId })).ok) go({ screen: 'describe' });
  }
  return (
    <Button variant="surface" onClick={repair}>
      <Sparkles />
      Repair with AI
    </Button>
  );
}
