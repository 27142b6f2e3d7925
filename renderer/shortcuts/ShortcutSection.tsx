import { Button, Switch, Text } from '@radix-ui/themes';
import { Zap, ZapOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { withFullStop } from '../../shared/language/translate';
import type { ShortcutView } from '../../shared/shortcuts';
import type { FlowDetail } from '../../shared/views';
import { call, on } from '../host';
import { Section } from '../parts/Page';
import { useSettings } from '../settings/store';
import { go } from '../shell/navigation';
import { attempt } from '../shell/toasts';
import { gainText, recordText, stateWords } from './words';
import './shortcuts.css';

function useShortcut(id: string): ShortcutView | undefined {
  const [view, setView] = useState<ShortcutView>();
  const isAllowed = useSettings((state) => state.settings.shortcuts);
  useEffect(() => {
    let isShown = true;
    async function load(): Promise<void> {
      const result = await call('getShortcut', { id });
      if (isShown && result.ok) setView(result.value);
    }
    void load();
    const listeners = [on('shortcut', ({ flowId }) => flowId === id && load()), on('flowsChanged', load)];
    return () => {
      isShown = false;
      for (const stop of listeners) stop();
    };
  }, [id, isAllowed]);
  return view;
}

export function ShortcutSection({ detail }: { detail: FlowDetail }): ReactNode {
  const { id, readOnly, hasUnpublishedChanges } = detail;
  const view = useShortcut(id);
  if (!view) return null;
  // A flow that changes something has nothing to show or switch, unless its published version only reads.
  if (!readOnly && (view.state === 'none' || view.state === 'off') && !hasUnpublishedChanges) return null;
  const { state, offBy } = view;
  const { title, text } = stateWords(view);
  const gain = state === 'on' && gainText(view);
  const setOn = (on: boolean) => attempt('setShortcut', { id, on });
  return (
    <Section
      title="Shortcut"
      lead="A faster way to the answer, which still asks the site every time. Switch it off if an answer ever differs from the site’s page."
    >
      <div className="panel padded shortcut" data-state={state}>
        {state === 'on' || state === 'learning' ? <Zap /> : <ZapOff />}
        <div className="grow">
          <Text as="p" size="2" weight="medium">
            {gain ? `${withFullStop(title)} ${gain}` : title}
          </Text>
          <Text as="p" size="2" color="gray">
            {text}
          </Text>
          {state === 'on' && (
            <Text as="p" size="1" color="gray" mt="2">
              {recordText(view)}
            </Text>
          )}
          {hasUnpublishedChanges && state !== 'off' && (
            <Text as="p" size="1" color="gray" mt="2">
              This is about the published version. Your edits learn a shortcut of their own.
            </Text>
          )}
          {state === 'dropped' && (
            <Button size="1" variant="surface" color="gray" mt="2" onClick={() => setOn(true)}>
              Learn it again
            </Button>
          )}
        </div>
        {offBy === 'setting' ? (
          <Button variant="surface" color="gray" onClick={() => go({ screen: 'settings' })}>
            Open Settings
          </Button>
        ) : (
          <Text as="label" size="2" className="shortcut-switch">
            Use a shortcut
            <Switch checked={state !== 'off'} onCheckedChange={setOn} />
          </Text>
        )}
      </div>
    </Section>
  );
}
