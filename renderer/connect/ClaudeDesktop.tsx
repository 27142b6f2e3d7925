import { Button, Flex, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { translate } from '../../shared/language/translate';
import { FIXED_TOOL_NAMES } from '../../shared/names';
import type { ClientConfig } from '../../shared/views';
import { CopyButton } from '../parts/CopyButton';
import { count } from '../parts/format';
import { Details, Note, ProblemNote } from '../parts/Notes';
import { Section } from '../parts/Page';
import { Chip } from '../parts/Sentence';
import { checkConnection, useConnect } from './store';

/** ShowOnce's own lines of the config, to go among the servers that a file already has. */
function entryOf(json: string): string {
  const { mcpServers } = JSON.parse(json) as { mcpServers: unknown };
  return `${JSON.stringify(mcpServers, null, 2).split('\n').slice(1, -1).join('\n')},`;
}

function markCopied(): void {
  useConnect.setState({ copied: true });
}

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

export function ClaudeDesktop({ config }: { config: ClientConfig }): ReactNode {
  const { copied, checking, check } = useConnect();
  return (
    <Section title="Claude Desktop" lead="You do this once. Flows that you publish later use the same connection.">
      {config.warning && <Note tone="amber">{translate(config.warning)}</Note>}
      <ol className="panel numbered">
        <li>
          <div className="row">
            <CopyButton variant="solid" text={config.json} onCopied={markCopied}>
              Copy config for Claude Desktop
            </CopyButton>
            {copied && <Text color="green">Copied. Now paste it.</Text>}
          </div>
        </li>
        <li>
          <p>
            <strong>Paste it into Claude’s config file and save.</strong> In Claude Desktop, open Settings, then
            Developer, then Edit Config.{' '}
            {config.files.length > 1 ? 'Paste it into each of these files:' : 'The file is:'}
          </p>
          {config.files.map((file) => (
            <div key={file} className="row">
              <code className="code grow">{file}</code>
              <CopyButton color="gray" text={file} aria-label="Copy the file’s location" />
            </div>
          ))}
          <Details label="If the file already has something in it">
            <p>
              Keep what is there. If it has a line with <code>"mcpServers": {'{'}</code> and other servers under it,
              paste only ShowOnce’s part, right after that line. If it has no such line, paste the config without its
              first and last lines after the file’s first <code>{'{'}</code>, and type a comma after it.
            </p>
            <div>
              <CopyButton color="gray" text={entryOf(config.json)} onCopied={markCopied}>
                Copy only ShowOnce’s part
              </CopyButton>
            </div>
          </Details>
          <Details>
            <pre className="code">{config.json}</pre>
          </Details>
        </li>
        <li>
          <p>
            <strong>Quit Claude Desktop completely, then start it again.</strong> Closing its window is not enough.
            Restart it after you publish a new flow, too.
          </p>
        </li>
        <li>
          <div className="row">
            <p className="grow">
              <strong>Check that it works.</strong> ShowOnce starts the copied command, as Claude would, and lists the
              tools.
            </p>
            <Button variant="soft" loading={checking} onClick={checkConnection}>
              Check
            </Button>
          </div>
          {check && (check.ok ? <CheckOutcome tools={check.value.tools} /> : <ProblemNote problem={check.problem} />)}
        </li>
      </ol>
    </Section>
  );
}
