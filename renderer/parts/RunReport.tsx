import { Text } from '@radix-ui/themes';
import { type ReactNode, useEffect, useRef } from 'react';
import { translateProblem } from '../../shared/language/problems';
import { translate, translateStep } from '../../shared/language/translate';
import { positionText } from '../../shared/queue';
import type { Run, RunStep } from '../../shared/run';
import { AllowSite } from '../flow/sites/AllowSite';
import { Healed } from '../health/Healed';
import { pictureUrl } from '../host';
import { ShortcutNote } from '../shortcuts/ShortcutNote';
import { Advice, Note } from './Notes';
import { Picture } from './Picture';
import { ResultView } from './ResultView';
import { Status } from './Status';
import { SCROLLS } from './scrolling';

function RunSteps({ run }: { run: Run }): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const next = run.status === 'running' ? run.pausedBefore : undefined;
  const current = next ?? run.steps.find((step) => step.state === 'running' || step.state === 'failed')?.id;
  // Only the list scrolls, so the live picture beside it stays where it is.
  useEffect(() => {
    const line = current ? list.current?.querySelector<HTMLElement>('[aria-current]') : undefined;
    if (line) list.current?.scrollTo({ top: line.offsetTop - list.current.clientHeight / 2 });
  }, [current]);

  const signIn = run.steps.filter((step) => step.signIn);
  const folded = signIn.length > 0 && signIn.every(({ state }) => state === 'skipped' || state === 'waiting');
  const signInLine: RunStep = {
    id: 'sign in',
    sentence: 'Sign in, if the site asks',
    signIn: false,
    state: signIn.every(({ state }) => state === 'skipped') ? 'skipped' : 'waiting',
  };
  const lines = folded ? [signInLine, ...run.steps.filter((step) => !step.signIn)] : run.steps;
  return (
    <ol className="panel run-steps" {...SCROLLS} aria-label="Steps of this run" ref={list}>
      {lines.map((step) => (
        <li
          key={step.id}
          className="row"
          data-state={step.id === next ? 'running' : step.state}
          aria-current={step.id === current ? 'step' : undefined}
        >
          <Text as="div" size="2" className="grow">
            {step.signIn && <span className="quiet">Signing in: </span>}
            {translateStep(step.sentence)}
            {step.progress && (
              <Text as="div" size="1" color="gray">
                {translate(step.progress)}
              </Text>
            )}
            {step.notes?.map((note) => (
              <Text as="div" size="1" color="gray" key={note}>
                {translate(note)}
              </Text>
            ))}
          </Text>
          {step.state === 'failed' && (run.status === 'stopped' || run.problem?.code === 'stop_step') ? (
            <Status of="stopped" />
          ) : step.id === next ? (
            <Status of="waiting" word="Next" />
          ) : (
            <Status
              of={step.state}
              word={step.state === 'waiting' && run.status !== 'running' ? 'Not run' : undefined}
            />
          )}
        </li>
      ))}
    </ol>
  );
}

function Failure({ run, action }: { run: Run; action?: ReactNode }): ReactNode {
  const { problem, status } = run;
  if (!problem) return null;
  const step = run.steps.find(({ id, state }) => (problem.stepId ? id === problem.stepId : state === 'failed'));
  const isStop = problem.code === 'stop_step';
  return (
    <Note tone={status === 'stopped' ? 'gray' : status === 'unknown' || isStop ? 'amber' : 'red'} action={action}>
      <Text as="p" weight="bold">
        {translateProblem(problem).message}
      </Text>
      {isStop ? (
        <Text as="p">The flow stopped with your message.</Text>
      ) : (
        step && <Text as="p">At this step: {step.sentence}</Text>
      )}
      <Advice problem={problem} />
    </Note>
  );
}

function EndedEarly({ run, action }: { run: Run; action?: ReactNode }): ReactNode {
  const last = run.status === 'done' && run.steps.find(({ id }) => id === run.upTo);
  return (
    last && (
      <Note tone="green" action={action}>
        <Text as="p" weight="bold">
          It worked as far as this step.
        </Text>
        {translateStep(last.sentence)}
      </Note>
    )
  );
}

function Omissions({ run: { omissions } }: { run: Run }): ReactNode {
  return (
    omissions && (
      <Note tone={omissions.some(({ matters }) => matters) ? 'amber' : 'gray'}>
        <Text as="p" weight="bold">
          Not everything was done.
        </Text>
        {omissions.map(({ text }) => (
          <Text as="p" key={text}>
            {translate(text)}
          </Text>
        ))}
      </Note>
    )
  );
}

function Restarts({ run: { restarts } }: { run: Run }): ReactNode {
  if (!restarts) return null;
  const times = ['once', 'twice'][restarts.length - 1] ?? `${restarts.length} times`;
  return (
    <Note tone="gray">
      <Text as="p" weight="bold">
        Started again {times}, before anything was changed.
      </Text>
      {[...new Set(restarts)].map((cause) => (
        <Text as="p" key={cause}>
          {translate(cause)}
        </Text>
      ))}
    </Note>
  );
}

interface RunReportProps {
  run: Run;
  /** The latest live picture, as base64. */
  live?: string;
  /** Keeps room for a picture while the run goes on. */
  watched?: boolean;
  /** A way forward, offered with a failure. */
  fix?: ReactNode;
  /** A way forward, offered when a test ended at a chosen step. */
  finish?: ReactNode;
}

/** One run: its result or failure, then its steps beside a picture of the page. */
export function RunReport({ run, live, watched, fix, finish }: RunReportProps): ReactNode {
  const running = run.status === 'running';
  const src = run.pictureId ? pictureUrl(run.pictureId) : live && `data:image/jpeg;base64,${live}`;
  const label = running ? 'Live picture of the browser' : 'The page when the run ended';
  return (
    <>
      <Failure run={run} action={run.status === 'failed' && fix} />
      {run.problem?.site && <AllowSite flowId={run.flowId} site={run.problem.site} />}
      <EndedEarly run={run} action={finish} />
      <Omissions run={run} />
      <Restarts run={run} />
      {running && run.position && <Note tone="gray">{positionText(run.position)}</Note>}
      <ShortcutNote run={run} />
      {run.healed && !running && <Healed runId={run.id} />}
      <ResultView run={run} />
      <div className="run-progress">
        {!run.shortcut?.used && <RunSteps run={run} />}
        {(src || (watched && running)) && (
          <figure className="panel">
            <figcaption className="panel-caption">
              {running && <span className="dot pulse" data-tone="green" />}
              {running ? 'Live' : label}
            </figcaption>
            {src ? (
              <Picture className="browser" src={src} label={label} />
            ) : (
              <div className="browser">{run.position ? 'Waiting for other runs to end…' : 'Opening the browser…'}</div>
            )}
          </figure>
        )}
      </div>
    </>
  );
}
