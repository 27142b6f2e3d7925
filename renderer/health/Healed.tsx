import { Button, Text } from '@radix-ui/themes';
import { ArrowRight, Bandage } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { translateStep } from '../../shared/language/translate';
import type { HealedView, HealingReview } from '../../shared/operations/health';
import { saveAllEdits } from '../flow/editor';
import { call, on, pictureUrl } from '../host';
import { count } from '../parts/format';
import { Details } from '../parts/Notes';
import { Picture } from '../parts/Picture';
import { attempt, toast } from '../shell/toasts';
import './health.css';

const NOT_KEEPABLE: Partial<Record<HealedView['state'], string>> = {
  edited: 'This step has been changed or deleted since, so there is nothing to keep.',
  unproven: 'The step did not then succeed, so this cannot be kept.',
};

const OFFERS: Record<HealingReview['tool'], string> = {
  unpublished: 'If it found the right thing, keep it in the flow.',
  same: 'If it found the right thing, keep it. AI apps then get the mended tool at once.',
  behind:
    'If it found the right thing, keep it in the flow. You have other unpublished edits, so AI apps get it only when you publish your changes.',
  deleted: '',
};

const KEPT: Record<HealingReview['tool'], string> = {
  unpublished: 'Kept in the flow.',
  same: 'Kept and published.',
  behind: 'Kept in the flow. AI apps get it when you publish your changes.',
  deleted: '',
};

function Side({ caption, words, pictureId }: HealedView['before'] & { caption: string }): ReactNode {
  return (
    <figure>
      <figcaption>
        {caption}
        {words && pictureId && `: “${words}”`}
      </figcaption>
      {pictureId ? (
        <Picture className="healed-picture" src={pictureUrl(pictureId)} label={caption} />
      ) : (
        <p className="healed-words">{words ? `“${words}”` : 'There is no picture of it.'}</p>
      )}
    </figure>
  );
}

function Pairs({ items, tool }: HealingReview): ReactNode {
  return (
    <ul className="stack">
      {items.map(({ key, sentence, before, after, state }) => (
        <li key={key} className="stack tight">
          <Text as="p" size="2" weight="medium">
            {translateStep(sentence)}
          </Text>
          <div className="healed-pair">
            <Side caption="As recorded" {...before} />
            <ArrowRight />
            <Side caption="As found" {...after} />
          </div>
          {NOT_KEEPABLE[state] && (
            <Text as="p" size="2" color="gray">
              {tool === 'deleted' ? 'The flow has been deleted.' : NOT_KEEPABLE[state]}
            </Text>
          )}
        </li>
      ))}
    </ul>
  );
}

function useReview(runId: string): HealingReview | undefined {
  const [review, setReview] = useState<HealingReview>();
  useEffect(() => {
    const load = (): Promise<void> =>
      call('reviewHealing', { runId }).then((result) => setReview(result.ok ? result.value : undefined));
    void load();
    return on('flowsChanged', load);
  }, [runId]);
  return review;
}

async function decide(runId: string, keep: boolean, publish: boolean): Promise<void> {
  await saveAllEdits();
  const result = await attempt('keepHealing', { runId, keep, publish });
  if (!result.ok) return;
  const { tool } = result.value;
  if (keep) toast(KEPT[tool], { undo: () => decide(runId, false, tool === 'same') });
  else toast(tool === 'behind' ? 'Undone in the flow. The published tool is as it was.' : 'Undone.');
}

/** The steps that a run healed, before and after, with the offer to keep them. `isBrief` folds the pictures away. */
export function Healed({ runId, isBrief }: { runId: string; isBrief?: boolean }): ReactNode {
  const review = useReview(runId);
  const [isBusy, setBusy] = useState(false);
  if (!review?.items.length) return null;
  const { items, tool } = review;
  const has = (state: HealedView['state']): boolean => items.some((item) => item.state === state);
  const isOpen = has('open');
  const press = (): void => {
    setBusy(true);
    void decide(runId, isOpen, tool === 'same').finally(() => setBusy(false));
  };
  return (
    <section className="panel padded stack healed" aria-label="Healed steps">
      <div className="row">
        <Bandage />
        <Text as="div" size="2" className="grow">
          <Text as="p" weight="bold">
            {isBrief && 'This tool is working by healing. '}
            The site has changed, and ShowOnce found {count(items.length, 'thing')} again by itself.
          </Text>
          {isOpen ? OFFERS[tool] : has('kept') && KEPT[tool]}
        </Text>
        {(isOpen || has('kept')) && (
          <Button
            variant={isOpen ? 'solid' : 'surface'}
            color={isOpen ? undefined : 'gray'}
            loading={isBusy}
            onClick={press}
          >
            {!isOpen ? 'Undo keeping' : tool === 'same' ? 'Keep and publish' : 'Keep'}
          </Button>
        )}
      </div>
      {isBrief ? (
        <Details label="Before and after">
          <Pairs {...review} />
        </Details>
      ) : (
        <Pairs {...review} />
      )}
    </section>
  );
}
