import { Button, Text } from '@radix-ui/themes';
import { Download, FolderOpen } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { translate } from '../../shared/language/translate';
import type { Finding } from '../../shared/operations/clients';
import { reopenGuide } from '../guide/store';
import { ProblemNote } from '../parts/Notes';
import { Page, Section } from '../parts/Page';
import { Status } from '../parts/Status';
import { Fact } from '../settings/Fact';
import { go } from '../shell/navigation';
import { attempt, toast } from '../shell/toasts';
import { examine, useHelp } from './store';

const MARKS: Record<Finding['state'], ReactNode> = {
  ok: <Status of="done" word="Fine" />,
  note: <Status of="skipped" word="Not in use" />,
  warning: <Status of="unknown" word="Worth a look" />,
  failed: <Status of="failed" word="Not working" />,
};

function FindingRow({ finding: { title, state, text, advice, screen } }: { finding: Finding }): ReactNode {
  return (
    <li className="row" aria-label={translate(title)}>
      <div className="grow">
        <Text as="div" weight="medium">
          {translate(title)}
        </Text>
        <Text as="p" color="gray">
          {translate(text)} {translate(advice)}
        </Text>
      </div>
      {screen && (
        <Button size="1" variant="soft" color="gray" onClick={() => go({ screen })}>
          {screen === 'connect' ? 'Go to Connect' : 'Open Settings'}
        </Button>
      )}
      {MARKS[state]}
    </li>
  );
}

async function saveReport(): Promise<void> {
  const result = await attempt('saveReport');
  if (result.ok && result.value) toast('The report is saved.');
}

export function HelpScreen(): ReactNode {
  const { checking, findings } = useHelp();
  useEffect(() => void examine(), []);
  return (
    <Page title="Help" lead="Find out why something does not work.">
      <Section
        title="Checks"
        actions={
          <Button variant="soft" color="gray" onClick={examine}>
            Check again
          </Button>
        }
      >
        {checking && (
          <div className="panel padded" role="status">
            <Status of="running" word="Checking this computer…" />
          </div>
        )}
        {findings?.ok === false && <ProblemNote problem={findings.problem} />}
        {findings?.ok && (
          <ul className="panel rows">
            {findings.value.map((finding) => (
              <FindingRow key={finding.title} finding={finding} />
            ))}
          </ul>
        )}
      </Section>
      <Section title="More help">
        <div className="panel rows">
          <Fact
            label="Report"
            text="A text file with these checks, to send to whoever helps you. It holds no passwords, tokens, flows or results."
          >
            <Button variant="soft" disabled={checking} onClick={saveReport}>
              <Download />
              Save a report…
            </Button>
          </Fact>
          <Fact label="Guide" text="Make a working tool on the practice site, one hint at a time.">
            <Button variant="soft" color="gray" onClick={reopenGuide}>
              Open the guide
            </Button>
          </Fact>
          <Fact
            label="Data folder"
            text="It has the log, and a backup of each app’s settings from before they were changed."
          >
            <Button variant="soft" color="gray" onClick={() => attempt('showDataFolder')}>
              <FolderOpen />
              Show folder
            </Button>
          </Fact>
        </div>
      </Section>
    </Page>
  );
}
