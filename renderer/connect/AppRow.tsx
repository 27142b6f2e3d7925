import { Button, Text } from '@radix-ui/themes';
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type AppState, type AppView, pasteText, restartText } from '../../shared/operations/clients';
import type { Problem } from '../../shared/problem';
import { call } from '../host';
import { CopyButton } from '../parts/CopyButton';
import { Details, Note, ProblemNote } from '../parts/Notes';
import { SCROLLS } from '../parts/scrolling';
import { attempt } from '../shell/toasts';
import { loadApps, useConnect } from './store';

const STATES: Record<AppState, { tone: string; text: string }> = {
  missing: { tone: 'gray', text: 'Not found on this computer' },
  found: { tone: 'gray', text: 'Installed, not connected' },
  connected: { tone: 'green', text: 'Connected' },
  'by-address': { tone: 'green', text: 'Set up to connect by address' },
  outdated: { tone: 'amber', text: 'Out of date: it may not start this copy of ShowOnce' },
  unreadable: { tone: 'red', text: 'Its settings cannot be read' },
  manual: { tone: 'gray', text: '' },
};

function WhereToPaste({ app }: { app: AppView }): ReactNode {
  if (app.files.length === 0) {
    return (
      <Note tone="gray">
        Copied. In Cherry Studio’s settings, add an MCP server by importing JSON. Paste this there, and switch it on.
      </Note>
    );
  }
  return (
    <Note tone="gray">
      <div className="stack tight">
        <Text as="p">Copied. It goes in this file:</Text>
        {app.files.map((file) => (
          <div key={file} className="row">
            <code className="code grow">{file}</code>
            <CopyButton size="1" color="gray" text={file} aria-label="Copy the file’s location" />
          </div>
        ))}
        <Text as="p">
          {pasteText(app)} {restartText(app)}
        </Text>
        <Details>
          <pre className="code" {...SCROLLS}>
            {app.config}
          </pre>
        </Details>
      </div>
    </Note>
  );
}

export function AppRow({ app }: { app: AppView }): ReactNode {
  const { id, name, state } = app;
  const [last, setLast] = useState<'copied' | 'connectApp' | 'disconnectApp' | Problem>();
  const [busy, setBusy] = useState(false);
  const isSet = state === 'connected' || state === 'by-address' || state === 'outdated';
  const problem = typeof last === 'object' ? last : app.problem;

  async function change(operation: 'connectApp' | 'disconnectApp'): Promise<void> {
    if (busy) return;
    setBusy(true);
    const result = await call(operation, { app: id });
    await loadApps();
    setLast(result.ok ? operation : result.problem);
    setBusy(false);
  }

  function onCopied(): void {
    setLast('copied');
    useConnect.setState({ copied: true });
  }

  const showFile = (
    <Button size="1" variant="soft" color="gray" onClick={() => attempt('showAppFile', { app: id })}>
      <FolderOpen />
      Show the file
    </Button>
  );
  return (
    <li className="stack" aria-label={name}>
      <div className="row">
        <div className="grow">
          <Text as="div" weight="medium">
            {name}
          </Text>
          {state !== 'manual' && (
            <Text as="div" color="gray" className="status">
              <span className="dot" data-tone={STATES[state].tone} />
              {STATES[state].text}
            </Text>
          )}
        </div>
        {state === 'outdated' && (
          <Button aria-label={`Update ${name}`} onClick={() => change('connectApp')}>
            Update
          </Button>
        )}
        {/* One button for both, so that the keyboard's focus stays on it. */}
        {(isSet || state === 'found') && (
          <Button
            variant={isSet ? 'soft' : 'solid'}
            color={isSet ? 'gray' : undefined}
            aria-label={isSet ? `Disconnect ${name}` : `Connect ${name}`}
            onClick={({ detail }) => detail < 2 && change(isSet ? 'disconnectApp' : 'connectApp')}
          >
            {isSet ? 'Disconnect' : 'Connect'}
          </Button>
        )}
        <CopyButton color="gray" text={app.config} aria-label={`Copy config for ${name}`} onCopied={onCopied}>
          Copy config
        </CopyButton>
      </div>
      {problem && (
        <ProblemNote
          problem={problem}
          tone={problem === app.problem && state !== 'unreadable' ? 'amber' : 'red'}
          action={problem.code === 'damaged' && showFile}
        />
      )}
      {last === 'copied' && <WhereToPaste app={app} />}
      {last === 'connectApp' && isSet && <Note tone="green">{restartText(app)}</Note>}
      {last === 'connectApp' && state === 'found' && (
        <Note tone="amber">{`${name} has undone the change. Quit it completely, then connect again.`}</Note>
      )}
      {last === 'disconnectApp' && !isSet && <Note tone="gray">{restartText(app)}</Note>}
    </li>
  );
}
