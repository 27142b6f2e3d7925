import { Button, IconButton, Text, Tooltip } from '@radix-ui/themes';
import { Check, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { outcomeOf } from '../../shared/run';
import { useConnect } from '../connect/store';
import { call } from '../host';
import { useLibrary } from '../library/store';
import { useRecord } from '../record/store';
import { useSettings } from '../settings/store';
import { usePlace } from '../shell/navigation';
import { hintFor, STAGES } from './hints';
import { closeGuide, loadPractice, useGuide } from './store';

function Guide(): ReactNode {
  const place = usePlace();
  const { since, welcome, practice } = useGuide();
  const { view: recording, busy } = useRecord();
  const flows = useLibrary((state) => state.flows);
  const connected = useConnect(
    ({ copied, serving, apps }) =>
      copied ||
      serving.clients.length > 0 ||
      (apps?.ok === true && apps.value.some(({ state }) => state === 'connected')),
  );
  const flow = flows.find(({ updatedAt }) => updatedAt >= since);
  const underWay = recording !== null || flow !== undefined;
  useEffect(() => {
    if (underWay) void loadPractice();
  }, [underWay]);
  const shown = useRef<HTMLParagraphElement>(null);
  const sent = useRef('');
  useEffect(() => {
    const text = (recording && shown.current?.textContent) || '';
    if (recording && text !== sent.current) void call('setRecordingHint', { text });
    sent.current = text;
  });
  useEffect(() => () => void (sent.current && call('setRecordingHint', { text: '' })), []);
  if (place.screen === 'describe' || (place.screen === 'library' && (welcome || flows.length === 0))) return null;

  const { stage, text, action } = hintFor({
    place,
    practice,
    recording,
    starting: busy === 'starting',
    flow,
    connected,
  });
  const reached = stage ? STAGES.indexOf(stage) : STAGES.length;
  const isDone = (index: number): boolean =>
    index < reached &&
    (STAGES[index] !== 'Test' || (flow?.lastRun !== undefined && outcomeOf(flow.lastRun) === 'done'));
  return (
    <aside className="guide" aria-label="Guide">
      <div className="grow">
        <ol className="guide-stages">
          {STAGES.map((name, index) => (
            <li key={name} aria-current={name === stage ? 'step' : undefined} data-done={isDone(index)}>
              <span className="guide-mark">
                {isDone(index) ? <Check aria-label="Done:" aria-hidden={false} /> : index + 1}
              </span>
              {name}
            </li>
          ))}
        </ol>
        <Text ref={shown} as="p" size="2" weight="medium" aria-live="polite">
          {text}
        </Text>
      </div>
      {action && (
        <Button variant="surface" onClick={action.run}>
          {action.label}
        </Button>
      )}
      <Tooltip content="Close the guide. Settings can bring it back.">
        <IconButton variant="ghost" color="gray" aria-label="Close the guide" onClick={closeGuide}>
          <X />
        </IconButton>
      </Tooltip>
    </aside>
  );
}

export function GuideBar(): ReactNode {
  return useSettings((state) => state.settings.guideDone) ? null : <Guide />;
}
