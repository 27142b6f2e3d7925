import { labelled } from '../../../shared/language/translate';
import './browser.css';
import { Button, Dialog, Flex, Progress, Text } from '@radix-ui/themes';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { translateProblem } from '../../../shared/language/problems';
import { translate, translateStep } from '../../../shared/language/translate';
import type { RecordingView, Resumed } from '../../../shared/operations/recording';
import { Confirm } from '../../parts/Confirm';
import { Note, ProblemNote } from '../../parts/Notes';
import { StepList } from '../../parts/StepList';
import { SCROLLS } from '../../parts/scrolling';
import { attempt } from '../../shell/toasts';
import { ChangesQuestion } from './ChangesQuestion';
import { type Errand, loadBrowser, useBrowser } from './store';

const TITLES = {
  record: 'Record more',
  element: 'Point at an element',
  result: 'Point at a result',
  value: 'Point at a value',
  list: 'Point at a list',
};
const READY = {
  record: 'Go on in the browser. Each new step appears here, and the steps after this place stay.',
  element: 'In the browser, click the thing to use. Esc cancels.',
  result: 'In the browser, click a value, or any row of a list. Esc cancels.',
  value: 'In the browser, click the text or the field to check. Esc cancels.',
  list: 'In the browser, click any row of the list. Esc cancels.',
};

function proceedLabel({ purpose, phase }: Resumed): string | undefined {
  if (phase === 'by-hand') return purpose === 'record' ? 'Record from here' : 'Point now';
  return phase === 'ready' && purpose !== 'record' ? 'Click around first' : undefined;
}

function leadOf(view: RecordingView | undefined, errand?: Errand): string {
  const resumed = view?.resumed;
  if (!resumed) return 'Opening the browser…';
  if (resumed.phase === 'running') return `Running to step ${resumed.stepCount}. Leave the browser to it for a moment.`;
  if (resumed.phase === 'by-hand')
    return `In the browser, go to where the flow is after step ${resumed.stepCount}, then press “${proceedLabel(resumed)}”. Nothing is recorded until then.`;
  if (view.mode === 'previewing') return 'In the browser, look over the preview, then press “Keep”.';
  return view.mode === 'paused'
    ? 'Paused. Nothing that you do in the browser is recorded.'
    : (errand?.text ?? READY[resumed.purpose]);
}

function Way({ phase, step, stepCount, problem }: Resumed): ReactNode {
  const name = step?.number ? `Step ${step.number}` : 'Signing in';
  if (problem) {
    const where = step ? `${name} did not work (${step.sentence}). ` : '';
    return <ProblemNote tone="amber" problem={{ ...problem, message: where + translateProblem(problem).message }} />;
  }
  if (phase === 'by-hand')
    return step && <Note tone="gray">{`${name} changes something, and was not done: ${step.sentence}`}</Note>;
  if (phase !== 'running') return null;
  return (
    <div className="stack tight">
      <Progress aria-label="Steps done" max={stepCount} value={(step?.number ?? 1) - 1} />
      <Text size="2" color="gray" className="clip">
        {step ? labelled(name, translateStep(step.sentence)) : 'Starting…'}
      </Text>
    </div>
  );
}

function NewSteps({ view }: { view: RecordingView }): ReactNode {
  const list = useRef<HTMLElement>(null);
  const newest = view.steps.at(-1)?.id;
  useEffect(() => {
    if (newest) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [newest]);
  return (
    <section ref={list} aria-label="New steps" className="browser-steps stack" {...SCROLLS}>
      {view.notices.map((notice) => (
        <Note key={notice} tone="amber">
          {translate(notice)}
        </Note>
      ))}
      {newest || view.signInSteps.length > 0 ? (
        <StepList {...view} />
      ) : (
        <p className="browser-empty">No new steps yet</p>
      )}
    </section>
  );
}

function Buttons({ view, isRecording }: { view?: RecordingView; isRecording: boolean }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const [ending, setEnding] = useState<'stop' | 'discard'>();
  const end = (how: 'stop' | 'discard'): void => {
    setEnding(how);
    void attempt('stopRecording', { discard: how === 'discard' });
  };
  const hasSteps = !!view?.steps.length;
  const proceed = view?.resumed && proceedLabel(view.resumed);
  return (
    <Flex gap="3" mt="5">
      {isRecording && (
        <Button variant="soft" color="gray" disabled={!hasSteps} onClick={() => attempt('undoRecordedStep')}>
          Undo
        </Button>
      )}
      <span className="grow" />
      <Button
        variant="soft"
        color="gray"
        loading={ending === 'discard'}
        onClick={() => (hasSteps ? setAsking(true) : end('discard'))}
      >
        {hasSteps ? 'Discard' : 'Cancel'}
      </Button>
      {proceed && (
        <Button variant={view.resumed?.phase === 'ready' ? 'soft' : 'solid'} onClick={() => attempt('proceedResumed')}>
          {proceed}
        </Button>
      )}
      {isRecording && (
        <Button color="red" loading={ending === 'stop'} onClick={() => end('stop')}>
          Stop and add
        </Button>
      )}
      <Confirm
        open={isAsking}
        title="Discard the new steps?"
        text="The browser closes and the flow stays as it was."
        yes="Discard"
        no="Keep recording"
        onYes={() => end('discard')}
        onClose={() => setAsking(false)}
      />
    </Flex>
  );
}

/** Covers the window while the browser is open at one of its steps. Only its own buttons close it. */
export function BrowserDialog(): ReactNode {
  const { question, purpose, view, errand } = useBrowser();
  useEffect(() => void loadBrowser(), []);
  if (question) return <ChangesQuestion {...question} />;
  if (!purpose) return null;
  const isRecording = purpose === 'record' && view?.resumed?.phase === 'ready';
  return (
    <Dialog.Root open>
      <Dialog.Content maxWidth="600px">
        <Dialog.Title className="browser-title">
          {isRecording && <span className="dot large pulse" data-tone={view.mode === 'paused' ? 'amber' : 'red'} />}
          {errand?.title ?? TITLES[purpose]}
        </Dialog.Title>
        <Dialog.Description size="2" mb="4" role="status">
          {leadOf(view, errand)}
        </Dialog.Description>
        {view?.resumed && <Way {...view.resumed} />}
        {isRecording && <NewSteps view={view} />}
        <Buttons view={view} isRecording={isRecording} />
      </Dialog.Content>
    </Dialog.Root>
  );
}
