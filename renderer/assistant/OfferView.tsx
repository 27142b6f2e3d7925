import { Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { allSteps, isReadOnly } from '../../shared/flow';
import { translateProblem } from '../../shared/language/problems';
import { nameToWords } from '../../shared/names';
import type { Offer } from '../../shared/operations/describing';
import { shownResults } from '../../shared/shown-results';
import { Differences } from '../flow/versions/Differences';
import { Note } from '../parts/Notes';
import { Section } from '../parts/Page';
import { ResultContent } from '../parts/ResultView';
import { StepList, StepSentence } from '../parts/StepList';

function Verdict({ offer: { flow, replay, problem } }: { offer: Offer }): ReactNode {
  if (problem) {
    const step = allSteps(flow).find(({ id }) => id === problem.stepId);
    return (
      <Note tone="red">
        <Text as="p" weight="bold">
          It did not work without the model.
        </Text>
        {step && (
          <div>
            <StepSentence step={step} inputs={flow.inputs} />
          </div>
        )}
        <Text as="p">{translateProblem(problem).message}</Text>
        {!isReadOnly(flow) && <Text as="p">That can happen because its change has been made once already.</Text>}
      </Note>
    );
  }
  return (
    <Note tone="green">
      <Text as="p" weight="bold">
        {replay === 'whole' ? 'It works without the model.' : 'It works without the model, as far as its change.'}
      </Text>
      {replay === 'whole'
        ? 'Check that it does what you meant. Nothing is published until you publish it.'
        : 'The change was not made again, so that step and those after it are untested.'}
    </Note>
  );
}

export function OfferView({ offer }: { offer: Offer }): ReactNode {
  const { flow, differences, results = {} } = offer;
  // Files are shown from a run in the history, and this one is not there.
  const shown = shownResults(results).filter(({ kind }) => kind !== 'files' && kind !== 'pictures');
  return (
    <>
      <Verdict offer={offer} />
      {differences ? (
        <Section title="What would change">
          <div className="panel padded">
            <Differences differences={differences} />
          </div>
        </Section>
      ) : (
        <Section title={flow.title} lead={flow.description}>
          <StepList steps={flow.steps} signInSteps={flow.signIn?.steps ?? []} inputs={flow.inputs} thumbnails={{}} />
        </Section>
      )}
      {shown.map((result) => (
        <Section key={result.name} title={nameToWords(result.name)}>
          <ResultContent runId="" shown={result} />
        </Section>
      ))}
    </>
  );
}
