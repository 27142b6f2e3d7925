import { useEffect, useState } from 'react';
import type { ScheduleView } from '../../shared/schedule';
import { call, on } from '../host';

/** Undefined until they are loaded. */
export function useSchedules(flowId: string): ScheduleView[] | undefined {
  const [schedules, setSchedules] = useState<ScheduleView[]>();
  useEffect(() => {
    const load = async (): Promise<void> => {
      const result = await call('listSchedules', { flowId });
      if (result.ok) setSchedules(result.value);
    };
    void load();
    const stops = [on('schedules', load), on('settings', load), on('flowsChanged', load)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [flowId]);
  return schedules;
}
