import { Button, Text } from '@radix-ui/themes';
import { CornerDownLeft, Hourglass, Pause, Play, Square, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { originOf } from '../../shared/address';
import { translate } from '../../shared/language/translate';
import type { RecordingView } from '../../shared/operations/recording';
import type { Step } from '../../shared/steps';
import { useGuide } from '../guide/store';
import { Confirm } from '../parts/Confirm';
import { Note } from '../parts/Notes';
import { Page } from '../parts/Page';
import { RowsView, TextView } from '../parts/ResultView';
import { StepList } from '../parts/StepList';
import { useSettings } from '../settings/store';
import { attempt } from '../shell/toasts';
import { stopRecording, useRecord } from './store';

type Mode = RecordingView['mode'];
type Switch = Extract<Mode, 'paused' | 'picking-result' | 'picking-wait'>;

const MODE_TEXTS: Partial<Record<Mode, string>> = {
  recording: 'Do the task in the browser. Each step appears here.',
  paused: 'Nothing that you do in the browser is recorded.',
  'picking-result': 'In the browser, click a value, or any row of a list.',
  previewing: 'In the browser, look over the preview, then press “Keep”.',
  'picking-wait': 'In the browser, click the thing to wait for.',
};

function Controls({ mode }: { mode: Mode }): ReactNode {
  const [discarding, setDiscarding] = useState(false);
  const toggle = (wanted: Switch): unknown =>
    attempt('setRecordingMode', { mode: mode === wanted ? 'recording' : wanted });
  const picker = (wanted: Switch, icon: ReactNode, label: string): ReactNode => (
    <Button variant={mode === wanted ? 'solid' : 'soft'} aria-pressed={mode === wanted} onClick={() => toggle(wanted)}>
      {icon}
      {label}
    </Button>
  );
  return (
    <div className="record-controls">
      {picker('picking-result', <CornerDownLeft />, 'Return this')}
      {picker('picking-wait', <Hourglass />, 'Wait for this')}
      <Button variant="soft" color="gray" onClick={() => toggle('paused')}>
        {mode === 'paused' ? <Play /> : <Pause />}
        {mode === 'paused' ? 'Resume' : 'Pause'}
      </Button>
      <Button variant="soft" color="gray" onClick={() => attempt('undoRecordedStep')}>
        <Undo2 />
        Undo
      </Button>
      <span className="grow" />
      <Button variant="soft" color="gray" onClick={() => setDiscarding(true)}>
        <Trash2 />
        Discard
      </Button>
      <Confirm
        open={discarding}
        title="Discard this recording?"
        text="The browser closes and these steps are not saved. This cannot be undone."
        yes="Discard"
        no="Keep recording"
        onYes={() => stopRecording(true)}
        onClose={() => setDiscarding(false)}
      />
    </div>
  );
}

function Preview({ step, view }: { step: Step; view: RecordingView }): ReactNode {
  if (step.kind !== 'read' || step.reading.as === 'picture') return null;
  const preview = view.previews[step.name];
  if (preview === undefined) return null;
  const columns = !('columns' in step.reading) ? [] : step.reading.columns;
  return (
    <div className="step-preview stack tight">
      {typeof preview === 'string' ? (
        <TextView text={preview} />
      ) : (
        <RowsView rows={preview} labels={Object.fromEntries(columns.map(({ name, label }) => [name, label]))} />
      )}
    </div>
  );
}

/** Without the guide, nothing else would give the practice site's account. */
function PracticeAccount({ url }: { url: string }): ReactNode {
  const practice = useGuide((state) => state.practice);
  const guideDone = useSettings((state) => state.settings.guideDone);
  if (!guideDone || !practice || originOf(url) !== originOf(practice.url)) return null;
  return (
    <Note tone="gray">
      On the practice site, sign in as <kbd>{practice.username}</kbd> with the password <kbd>{practice.password}</kbd>.
    </Note>
  );
}

export function LiveRecording({ view }: { view: RecordingView }): ReactNode {
  const stopping = useRecord((state) => state.busy === 'stopping');
  const list = useRef<HTMLDivElement>(null);
  const newest = view.steps.at(-1)?.id;
  useEffect(() => {
    const lines = list.current?.querySelectorAll('.panel:not(.sign-in) .step') ?? [];
    if (newest) [...lines].at(-1)?.scrollIntoView({ block: 'nearest' });
  }, [newest]);

  const paused = view.mode === 'paused';
  const title = (
    <>
      <span className={paused ? 'dot large' : 'dot large pulse'} data-tone={paused ? 'amber' : 'red'} />
      {paused ? 'Recording is paused' : 'Recording'}
    </>
  );
  const lead = (
    <Text color={view.mode === 'recording' ? undefined : 'indigo'} role="status">
      {MODE_TEXTS[view.mode]}
    </Text>
  );
  const stop = (
    <Button size="3" color="red" loading={stopping} onClick={() => stopRecording(false)}>
      <Square fill="currentColor" />
      Stop and review
    </Button>
  );
  return (
    <Page title={title} lead={lead} actions={stop} bar={<Controls mode={view.mode} />}>
      <div className="stack" ref={list}>
        <PracticeAccount url={view.url} />
        {[...new Set(view.notices)].map((notice) => (
          <Note key={notice} tone="amber">
            {translate(notice)}
          </Note>
        ))}
        <StepList {...view} below={(step) => <Preview step={step} view={view} />} />
      </div>
    </Page>
  );
}
