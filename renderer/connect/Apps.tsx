import { Button, Flex, Text } from '@radix-ui/themes';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { FIXED_TOOL_NAMES } from '../../shared/names';
import type { AppView } from '../../shared/operations/clients';
import { count } from '../parts/format';
import { Note, ProblemNote } from '../parts/Notes';
import { Section } from '../parts/Page';
import { Chip } from '../parts/Sentence';
import { Fact } from '../settings/Fact';
import { attempt, toast } from '../shell/toasts';
import { AppRow } from './AppRow';
import { checkConnection, useConnect } from './store';

function CheckOutcome({ tools }: { tools: string[] }): ReactNode {
  const own = tools.filter((name) => !FIXED_TOOL_NAMES.includes(name));
  return (
    <Note tone="green">
      <Text as="p" weight="medium">
        {own.length > 0
          ? `It works. An AI app will find ${count(own.length, 'tool')} of yours:`
          : 'It works, but none of your flows is being served yet.'}
      </Text>
      {own.length > 0 && (
        <Flex gap="1" wrap="wrap" my="1">
          {own.map((name) => (
            <Chip key={name} kind="input">
              {name}
            </Chip>
          ))}
        </Flex>
      )}
      <Text as="p" size="1" color="gray">
        ShowOnce’s own tools: {tools.filter((name) => !own.includes(name)).join(', ')}
      </Text>
    </Note>
  );
}

async function saveBundle(): Promise<void> {
  const result = await attempt('saveBundle');
  if (result.ok && result.value) toast('Saved. Open the file, and Claude Desktop offers to install it.');
}

export function Apps({ apps }: { apps: AppView[] }): ReactNode {
  const { checking, check } = useConnect();
  const rows = (manual: boolean): ReactNode =>
    apps.filter(({ state }) => (state === 'manual') === manual).map((app) => <AppRow key={app.id} app={app} />);
  return (
    <>
      <Section
        title="Your AI apps"
        lead="Quit the app, then connect it. You do this once. Its other settings stay as they are."
        actions={
          <Button variant="soft" color="gray" loading={checking} onClick={checkConnection}>
            Check
          </Button>
        }
      >
        {check && (check.ok ? <CheckOutcome tools={check.value.tools} /> : <ProblemNote problem={check.problem} />)}
        <ul className="panel rows">{rows(false)}</ul>
      </Section>
      <Section title="More ways to connect">
        <ul className="panel rows">
          {rows(true)}
          <li>
            <Fact
              label="Claude Desktop extension"
              text="A file that Claude Desktop installs. Use it in place of Connect."
            >
              <Button variant="soft" color="gray" onClick={saveBundle}>
                <Download />
                Save the extension…
              </Button>
            </Fact>
          </li>
        </ul>
      </Section>
    </>
  );
}
