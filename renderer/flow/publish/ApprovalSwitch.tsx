import { Switch, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';

export function ApprovalSwitch({ on, onChange }: { on: boolean; onChange(on: boolean): void }): ReactNode {
  return (
    <Text as="label" size="2" className="row">
      <Switch aria-label="Ask me before each change" checked={on} onCheckedChange={onChange} />
      <span className="grow">
        <strong>Ask me before each change.</strong>{' '}
        <span className="quiet">
          {on ? 'AI apps wait until you approve.' : 'Off: AI apps make the change without asking you.'}
        </span>
      </span>
    </Text>
  );
}
