import './asks.css';
import { Button, Heading, IconButton, Text } from '@radix-ui/themes';
import { ChevronLeft, ChevronRight, Hand } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type Ask, type Change, wordsOf } from '../../shared/asks';
import { dateLocale, translateStep } from '../../shared/language/translate';
import { Picture } from '../parts/Picture';
import { attempt } from '../shell/toasts';
import { useAsks } from './store';

/** The panel appears unannounced, so a click that was meant for something else must not answer it. */
const READY_AFTER_MS = 600;

function ChangeView({ change: { step, values, picture } }: { change: Change }): ReactNode {
  return (
    <div className="ask-change">
      <dl tabIndex={0}>
        {[...values, { label: 'Next step', text: translateStep(step) }].map(({ label, text }, index) => (
          <div key={index}>
            <dt className="quiet">{label}</dt>
            <dd>{text || <span className="quiet">Empty</span>}</dd>
          </div>
        ))}
      </dl>
      {picture && (
        <figure>
          <Picture
            className="ask-picture"
            src={`data:image/jpeg;base64,${picture}`}
            label="The page before the change"
          />
          <Text asChild size="1" color="gray">
            <figcaption>Click the picture to enlarge it.</figcaption>
          </Text>
        </figure>
      )}
    </div>
  );
}

function OneAsk({ ask, pager }: { ask: Ask; pager: ReactNode }): ReactNode {
  const { heading, text, choices } = wordsOf(ask);
  const [isReady, setReady] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setReady, READY_AFTER_MS, true);
    return () => clearTimeout(timer);
  }, []);
  const until = new Date(ask.expiresAt).toLocaleTimeString(dateLocale(), { timeStyle: 'short' });
  return (
    <>
      <div className="ask-head">
        <Hand />
        <div className="grow" aria-live="assertive">
          <Heading as="h2" size="3">
            {heading}
          </Heading>
          <p>{text}</p>
        </div>
        {pager}
      </div>
      {'values' in ask && <ChangeView change={ask} />}
      <div className="row">
        <Text size="1" color="gray" className="grow">
          It waits until {until}, then stops.
        </Text>
        {choices.map(({ answer, label }, index) => (
          <Button
            key={answer}
            disabled={!isReady}
            {...(index < choices.length - 1 && { variant: 'soft', color: 'gray' })}
            onClick={() => attempt('answerAsk', { id: ask.id, answer })}
          >
            {label}
          </Button>
        ))}
      </div>
    </>
  );
}

/** What runs are waiting on the person for, above every screen. It never takes the keyboard's focus. */
export function AskPanel(): ReactNode {
  const asks = useAsks((state) => state.asks);
  const [chosenId, choose] = useState<string>();
  const at = Math.max(
    0,
    asks.findIndex(({ id }) => id === chosenId),
  );
  const ask = asks[at];
  if (!ask) return null;
  const turn = (by: number) => () => choose(asks.at((at + by) % asks.length)?.id);
  const pager = asks.length > 1 && (
    <div className="row">
      <IconButton size="1" variant="soft" color="gray" aria-label="Previous question" onClick={turn(-1)}>
        <ChevronLeft />
      </IconButton>
      {at + 1} of {asks.length}
      <IconButton size="1" variant="soft" color="gray" aria-label="Next question" onClick={turn(1)}>
        <ChevronRight />
      </IconButton>
    </div>
  );
  return (
    <section className="ask" aria-label="Waiting for you">
      <OneAsk key={ask.id} ask={ask} pager={pager} />
    </section>
  );
}
