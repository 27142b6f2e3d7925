import { Button, Text } from '@radix-ui/themes';
import { Hand, Play, Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { shortAddress } from '../../shared/address';
import { translate, translateStep } from '../../shared/language/translate';
import type { DescribingView, Question } from '../../shared/operations/describing';
import { Confirm } from '../parts/Confirm';
import { Details, Note, ProblemNote } from '../parts/Notes';
import { Page } from '../parts/Page';
import { Picture } from '../parts/Picture';
import { Status } from '../parts/Status';
import { attempt } from '../shell/toasts';
import { OfferView } from './OfferView';
import { Remark } from './Remark';
import { acceptOffer, letGoOn, useDescribe } from './store';

const DOING: Partial<Record<DescribingView['phase'], string>> = {
  opening: 'Opening the browser…',
  thinking: 'The model is choosing a step…',
  acting: 'Doing the step…',
  replaying: 'Trying the flow without the model…',
};

const steer = (to: 'stop' | 'take_over' | 'finish') => () => attempt('steerDescribing', { to });

function Asking({ question: { id, kind, text } }: { question: Question }): ReactNode {
  const answer = (yes: boolean) => () => attempt('answerDescribing', { id, yes });
  const buttons = (
    <>
      <Button variant="surface" color="gray" onClick={answer(false)}>
        Do not allow
      </Button>
      <Button onClick={answer(true)}>{kind === 'change' ? 'Allow this step' : 'Allow this site'}</Button>
    </>
  );
  return (
    <Note tone="amber" action={buttons}>
      <Text as="p" weight="bold">
        {kind === 'change'
          ? 'This step may change something on the site.'
          : 'The browser is about to open another site.'}
      </Text>
      <Text as="p">{kind === 'change' ? translateStep(text) : shortAddress(text)}</Text>
      <Text as="p">A page can mislead a model. Allow it only if your task needs it.</Text>
    </Note>
  );
}

function Controls({ view: { phase, hasBrowser, moves, offer, isRepair } }: { view: DescribingView }): ReactNode {
  const [isDiscarding, setDiscarding] = useState(false);
  const [isKeeping, setKeeping] = useState(false);
  const discard = (): unknown => attempt('discardDescribing');
  const takeOver = hasBrowser && phase !== 'person' && phase !== 'replaying' && (
    <Button variant="soft" onClick={steer('take_over')}>
      <Hand />
      Take over
    </Button>
  );
  if (DOING[phase]) {
    return (
      <>
        {takeOver}
        <Button color="red" onClick={steer('stop')}>
          <Square fill="currentColor" />
          Stop
        </Button>
      </>
    );
  }
  const hasFailed = offer?.replay === 'failed';
  const hasSteps = moves.length > 0;
  const keep = (): void => {
    setKeeping(true);
    void acceptOffer().finally(() => setKeeping(false));
  };
  return (
    <>
      <Button variant="soft" color="gray" onClick={() => (hasSteps ? setDiscarding(true) : discard())}>
        Discard
      </Button>
      {takeOver}
      {!offer && hasSteps && (
        <Button variant="soft" onClick={steer('finish')}>
          Finish here
        </Button>
      )}
      {(!offer || hasFailed) && (hasBrowser || !hasSteps) && (
        <Button onClick={letGoOn}>
          <Play />
          {hasBrowser ? 'Let the model go on' : 'Try again'}
        </Button>
      )}
      {offer && (
        <Button variant={hasFailed ? 'soft' : 'solid'} loading={isKeeping} onClick={keep}>
          {hasFailed ? 'Keep it anyway' : isRepair ? 'Accept the repair' : 'Keep and review'}
        </Button>
      )}
      <Confirm
        open={isDiscarding}
        title="Discard these steps?"
        text="The browser closes and no flow is saved. Changes that you allowed on the site stay, and so does a sign-in that a draft was tried with."
        yes="Discard"
        no="Go back"
        onYes={discard}
        onClose={() => setDiscarding(false)}
      />
    </>
  );
}

function Progress({ view: { moves, phase, question, turn, turns } }: { view: DescribingView }): ReactNode {
  const live = useDescribe((state) => state.live);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => void list.current?.scrollTo({ top: list.current.scrollHeight }));
  const doing = DOING[phase];
  return (
    <div className="run-progress">
      {(doing || moves.length > 0) && (
        <ol className="panel run-steps" aria-label="What the model did" ref={list}>
          {moves.map(({ sentence, intent, failure, details }, at) => (
            <li key={at} className="row" data-state={failure ? 'failed' : 'done'}>
              <Text as="div" size="2" className="grow">
                {translate(translateStep(sentence))}
                <Text as="div" size="1" color="gray">
                  {failure ? translate(failure) : intent}
                </Text>
                {details && <Details>{details}</Details>}
              </Text>
              <Status of={failure ? 'failed' : 'done'} />
            </li>
          ))}
          {doing && (
            <li className="row" data-state="running">
              <Text size="2" className="grow" role="status">
                {question ? 'Waiting for your answer…' : doing}
              </Text>
              <Status
                of={question ? 'waiting' : 'running'}
                word={phase === 'thinking' || phase === 'acting' ? `Step ${turn} of at most ${turns}` : undefined}
              />
            </li>
          )}
        </ol>
      )}
      {(live || doing) && phase !== 'person' && (
        <figure className="panel">
          <figcaption className="panel-caption">
            {doing && <span className="dot pulse" data-tone="green" />}
            {doing ? 'Live' : 'The page after the last step'}
          </figcaption>
          {live ? (
            <Picture className="browser" src={`data:image/jpeg;base64,${live}`} label="Live picture of the browser" />
          ) : (
            <div className="browser">Opening the browser…</div>
          )}
        </figure>
      )}
    </div>
  );
}

export function LiveTask({ view }: { view: DescribingView }): ReactNode {
  const { phase, question, problem, offer } = view;
  const canTell = view.hasBrowser && !DOING[phase];
  return (
    <Page
      title={view.isRepair ? 'Repair with AI' : 'Describe a task'}
      lead={view.title}
      actions={<Controls view={view} />}
      view={offer ? 'offer' : question?.id}
    >
      {question && <Asking question={question} />}
      {problem && <ProblemNote problem={problem} tone={problem.code === 'stopped' ? 'amber' : 'red'} />}
      {phase === 'person' && (
        <Note tone="gray">
          <Text as="p" weight="bold">
            The browser is yours, and what you do in it is recorded.
          </Text>
          Come back here to let the model go on, or to finish.
        </Note>
      )}
      {!offer && canTell && <Remark />}
      {offer ? <OfferView offer={offer} /> : <Progress view={view} />}
      {offer && canTell && <Remark />}
    </Page>
  );
}
