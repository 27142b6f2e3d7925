import { Spinner, Text } from '@radix-ui/themes';
import { CircleCheck, CircleDashed, CircleHelp, CircleMinus, CircleStop, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunStatus, StepState } from '../../shared/run';

type Look = { word: string; color: 'gray' | 'indigo' | 'green' | 'red' | 'amber'; icon: ReactNode };

const LOOKS: Record<RunStatus | StepState, Look> = {
  waiting: { word: 'Waiting', color: 'gray', icon: <CircleDashed /> },
  running: { word: 'Running', color: 'indigo', icon: <Spinner /> },
  done: { word: 'Done', color: 'green', icon: <CircleCheck /> },
  skipped: { word: 'Skipped', color: 'gray', icon: <CircleMinus /> },
  failed: { word: 'Failed', color: 'red', icon: <CircleX /> },
  stopped: { word: 'Stopped', color: 'gray', icon: <CircleStop /> },
  unknown: { word: 'Outcome unknown', color: 'amber', icon: <CircleHelp /> },
};

/** A run's or a step's state, always as an icon and a word. */
export function Status({ of, word }: { of: RunStatus | StepState; word?: string }): ReactNode {
  const look = LOOKS[of];
  return (
    <Text size="2" weight="medium" color={look.color} className="status">
      {look.icon}
      {word ?? look.word}
    </Text>
  );
}
