import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export interface Tip {
  Icon: LucideIcon;
  title: string;
  text: string;
}

export function Tips({ tips, as: List }: { tips: readonly Tip[]; as: 'ol' | 'ul' }): ReactNode {
  return (
    <List className="tips">
      {tips.map(({ Icon, title, text }) => (
        <li key={title}>
          <div className="emblem">
            <Icon />
          </div>
          <strong>{title}</strong>
          <span className="quiet">{text}</span>
        </li>
      ))}
    </List>
  );
}
