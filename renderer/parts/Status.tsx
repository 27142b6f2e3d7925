import { Spinner, Text } from '@radix-ui/themes';
import { CircleCheck, CircleDashed, CircleDotDashed, CircleHelp, CircleMinus, CircleStop, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunStatus, StepState } from '../../shared/run';

type State = RunStatus | StepState | 'partial';
type Look = { word: string; color: 'gray' | 'indigo' | 'green' | 'red' | 'amber'; icon: ReactNode };

const LOOKS: Record<State, Look> = {
  waiting: { word: 'Waiting', color: 'gray', icon: <CircleDashed /> },
  running: { word: 'Running', color: 'indigo', icon: <Spinner /> },
  done: { word: 'Done', color: 'green', icon: <CircleCheck /> },
  partial: { word: 'Partly run', color: 'gray', icon: <CircleDotDashed /> },
  skipped: { word: 'Skipped', color: 'gray', icon: <CircleMinus /> },
  failed: { word: 'Failed', color: 'red', icon: <CircleX /> },
  stopped: { word: 'Stopped', color: 'gray', icon: <CircleStop /> },
  unknown: { word: 'Outcome unknown', color: 'amber', icon: <CircleHelp /> },
};

/** A run's or a step's state, always as an icon and a word. */
export function Status({ of, word }: { of: State; word?: string }): ReactNode {
  const look = LOOKS[of];
  return (
    <Text size="2" weight="medium" color={look.color} className="status">
      {look.icon}
      {word ?? look.word}
    </Text>
  );
}
