import { Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';

export function Fact({ label, text, children }: { label: string; text: string; children?: ReactNode }): ReactNode {
  return (
    <div className="row">
      <div className="grow">
        <Text as="div" size="2" weight="medium">
          {label}
        </Text>
        <Text as="p" size="2" color="gray">
          {text}
        </Text>
      </div>
      {children}
    </div>
  );
}
