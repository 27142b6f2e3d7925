import { Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { translate, translateStep } from '../../shared/language/translate';
import type { ExportedServer, ExportedTest, ExportNotes } from '../../shared/operations/exports';
import { Details, Note } from '../parts/Notes';

function Notes({ notes, variables }: ExportNotes): ReactNode {
  const secrets = variables.length > 0 ? ['Whoever runs it gives it the password, in the way that it describes.'] : [];
  return [...secrets, ...notes].map((note) => (
    <Text key={note} as="p" size="2" color="gray">
      {translate(note)}
    </Text>
  ));
}

/** What the test will lack, before it is saved. */
export function TestFacts({ test }: { test: ExportedTest }): ReactNode {
  return (
    <>
      {test.gaps.map(({ signIn, number, sentence, why, stops }) => (
        <Note key={`${signIn} ${number}`} tone={stops ? 'amber' : 'gray'}>
          <Text as="p" weight="medium">
            {signIn
              ? `Sign-in step ${number}: ${translateStep(sentence)}`
              : `Step ${number}: ${translateStep(sentence)}`}
          </Text>
          <Text as="p">{translate(why)}</Text>
          {stops && <Text as="p">The test fails there until a developer writes this step.</Text>}
        </Note>
      ))}
      <Notes {...test} />
    </>
  );
}

export function ServerSaved({ server }: { server: ExportedServer }): ReactNode {
  return (
    <>
      <Note tone="green">
        <Text as="p" weight="medium">
          The folder is ready.
        </Text>
        <Text as="p" style={{ overflowWrap: 'anywhere' }}>
          {server.folder}
        </Text>
      </Note>
      <Text as="p" size="2">
        Pass on the whole folder. It needs Node.js and Chrome or Edge, and its README file says how to start it.
      </Text>
      <Notes {...server} />
      <Details>
        <pre className="code">{server.config}</pre>
      </Details>
    </>
  );
}
