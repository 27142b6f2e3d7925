import { Button, Switch, Text } from '@radix-ui/themes';
import { HeartPulse } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FlowSummary } from '../../shared/views';
import { whenText } from '../parts/format';
import { useSettings } from '../settings/store';
import { attempt } from '../shell/toasts';
import { checkNow, useChecking, useSummary } from './store';

export function CheckNowButton({ flow, words = 'Check now' }: { flow: FlowSummary; words?: string }): ReactNode {
  const isChecking = useChecking((checking) => checking[flow.id]);
  return (
    <Button variant="surface" color="gray" loading={isChecking} onClick={() => checkNow(flow)}>
      {words}
    </Button>
  );
}

function usePlan({ checks }: FlowSummary): string {
  const { healthChecks, paused } = useSettings((state) => state.settings);
  if (checks === 'visible') return 'It opens a browser window, so it is checked only when you ask.';
  if (checks === 'opted-out') return 'It is checked only when you ask.';
  if (healthChecks === 'off') return 'Regular checks are turned off in Settings.';
  if (paused) return 'Regular checks wait while serving is paused.';
  return `The published tool is tried ${/^\d/.test(healthChecks) ? `every ${healthChecks}` : healthChecks} with its examples.`;
}

function Checks({ flow }: { flow: FlowSummary }): ReactNode {
  const { id, checks, health } = flow;
  const plan = usePlan(flow);
  const last = health?.checkedAt
    ? `Last check: ${whenText(health.checkedAt)}. ${health.passed ? 'It worked.' : 'It did not work.'}`
    : 'Not checked yet.';
  return (
    <section className="panel padded row" aria-label="Health checks">
      <HeartPulse />
      <div className="grow">
        <Text as="p" size="2" weight="medium">
          {checks ? last : 'This tool is never checked, because it changes something.'}
        </Text>
        <Text as="p" size="2" color="gray">
          {checks ? plan : 'If a call shows that it has stopped working, you are told.'}
        </Text>
      </div>
      {checks && checks !== 'visible' && (
        <Text as="label" size="2" className="publish">
          <Switch
            checked={checks === 'scheduled'}
            onCheckedChange={(checked) => attempt('setChecked', { id, checked })}
          />
          Check regularly
        </Text>
      )}
      {checks && <CheckNowButton flow={flow} />}
    </section>
  );
}

/** A published tool's health checks. */
export function CheckBar({ flowId }: { flowId: string }): ReactNode {
  const flow = useSummary(flowId);
  return flow?.published && <Checks flow={flow} />;
}
