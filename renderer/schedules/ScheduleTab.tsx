import './schedules.css';
import { Button, Flex, Text } from '@radix-ui/themes';
import { CalendarClock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FlowDetail } from '../../shared/views';
import { Note } from '../parts/Notes';
import { EmptyState } from '../parts/Page';
import { useSettings } from '../settings/store';
import { openFlow } from '../shell/navigation';
import { ScheduleCard } from './ScheduleCard';
import { ScheduleDialog } from './ScheduleDialog';
import { useSchedules } from './store';

export function ScheduleTab({ detail }: { detail: FlowDetail }): ReactNode {
  const schedules = useSchedules(detail.id);
  const startsAtLogin = useSettings(({ settings }) => settings.startAtLogin);
  const [isAdding, setAdding] = useState(false);
  if (!schedules) return null;
  return (
    <div className="stack">
      {schedules.map((schedule) => (
        <ScheduleCard key={schedule.id} detail={detail} schedule={schedule} />
      ))}
      {schedules.length === 0 ? (
        <EmptyState
          icon={<CalendarClock />}
          title="Run it regularly"
          text="ShowOnce can run this flow by itself, such as every morning, and save the result to a folder for Excel."
        >
          <Button size="3" onClick={() => setAdding(true)}>
            Add a schedule
          </Button>
        </EmptyState>
      ) : (
        <Flex gap="3" align="center">
          <Button variant="soft" onClick={() => setAdding(true)}>
            Add a schedule
          </Button>
          {!startsAtLogin && (
            <Text size="2" color="gray">
              Schedules run only while ShowOnce does. In Settings, it can be set to start with your computer.
            </Text>
          )}
        </Flex>
      )}
      {isAdding && <ScheduleDialog detail={detail} onClose={() => setAdding(false)} />}
    </div>
  );
}

/** For the flow's first screen, where a notification leads. */
export function ScheduleNotice({ flowId }: { flowId: string }): ReactNode {
  const needsLook = useSchedules(flowId)?.some(
    ({ state, entries: [last] }) =>
      state === 'unallowed' || last?.outcome === 'unknown' || (state !== 'off' && last?.problem),
  );
  const action = (
    <Button size="1" variant="soft" color="amber" onClick={() => openFlow(flowId, 'schedule')}>
      Show the schedule
    </Button>
  );
  return (
    needsLook && (
      <Note tone="amber" action={action}>
        This flow is not running as scheduled.
      </Note>
    )
  );
}
