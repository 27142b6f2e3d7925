import { Button } from '@radix-ui/themes';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { go } from '../shell/navigation';
import { useDescribe } from './store';

/** The way in, which also shows from any screen that the model has a task open. */
export function DescribeButton(): ReactNode {
  const view = useDescribe((state) => state.view);
  const needsPerson = view && (view.question || /^(halted|offered|person)$/.test(view.phase));
  return (
    <Button
      className="describe"
      variant="soft"
      color={needsPerson ? 'amber' : undefined}
      onClick={() => go({ screen: 'describe' })}
    >
      {view ? <span className="dot pulse" data-tone={needsPerson ? 'amber' : 'green'} /> : <Sparkles />}
      {needsPerson ? 'A task needs you' : view ? 'Model at work…' : 'Describe a task'}
    </Button>
  );
}
