import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { useLibrary } from '../library/store';
import { Page } from '../parts/Page';
import { go, openFlow } from '../shell/navigation';
import { RunList } from './RunList';

export function HistoryScreen(): ReactNode {
  const latest = useLibrary((state) => state.flows[0]);
  return (
    <Page title="History" lead="Every run, newest first. Open one to see what it returned.">
      <RunList>
        <Button size="3" onClick={() => (latest ? openFlow(latest.id, 'test') : go({ screen: 'record' }))}>
          {latest ? 'Test a flow' : 'Record your first flow'}
        </Button>
      </RunList>
    </Page>
  );
}
