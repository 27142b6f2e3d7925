import { Badge } from '@radix-ui/themes';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Health, healthWords } from '../../shared/health';

export function HealthBadge({ health }: { health?: Health }): ReactNode {
  const words = healthWords(health);
  if (!words) return null;
  const { trouble } = health ?? {};
  return trouble?.broken ? (
    <Badge color="red" variant="solid">
      <TriangleAlert size={12} />
      {words}
    </Badge>
  ) : (
    <Badge color={!trouble ? 'cyan' : trouble.cause === 'unchecked' ? 'gray' : 'amber'}>{words}</Badge>
  );
}
