import { Button, Text } from '@radix-ui/themes';
import { CircleDot, CircleHelp, History, KeyRound, LibraryBig, Plug, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import icon from '../../resources/icons/icon.svg';
import { DescribeButton } from '../assistant/DescribeButton';
import { useConnect } from '../connect/store';
import { useLibrary } from '../library/store';
import { count } from '../parts/format';
import { useRecord } from '../record/store';
import { changeSetting, useSettings } from '../settings/store';
import { go, usePlace } from './navigation';

const LINKS = [
  { screen: 'library', label: 'Library', Icon: LibraryBig },
  { screen: 'history', label: 'History', Icon: History },
  { screen: 'sign-ins', label: 'Sign-ins', Icon: KeyRound },
  { screen: 'connect', label: 'Connect', Icon: Plug },
  { screen: 'settings', label: 'Settings', Icon: Settings },
  { screen: 'help', label: 'Help', Icon: CircleHelp },
] as const;

function ServingStatus(): ReactNode {
  const paused = useSettings((state) => state.settings.paused);
  const tools = useLibrary((state) => state.flows.filter((flow) => flow.published).length);
  const broken = useLibrary((state) => state.flows.filter(({ health }) => health?.trouble?.broken).length);
  const clients = useConnect((state) => state.serving.clients.length);
  const outdated = useConnect(({ apps }) => apps?.ok && apps.value.some(({ state }) => state === 'outdated'));
  const serving = tools > 0 ? `Serving ${count(tools, 'tool')}` : 'No tools yet';
  return (
    <div className="serving" role="status">
      <span className="dot" data-tone={paused ? 'amber' : broken > 0 ? 'red' : tools > 0 ? 'green' : 'gray'} />
      <div>
        <Text as="div" size="2" weight="medium">
          {paused ? 'Serving is paused' : serving}
        </Text>
        {broken > 0 && (
          <Text as="div" size="1" color="red">
            {broken} broken
          </Text>
        )}
        {outdated && (
          <Text as="div" size="1" color="amber">
            A connection is out of date
          </Text>
        )}
        {paused ? (
          <Button size="1" variant="soft" mt="2" onClick={() => changeSetting('paused', false)}>
            Resume serving
          </Button>
        ) : (
          <Text as="div" size="1" color="gray">
            {clients > 0 ? `In use by ${count(clients, 'app')}` : 'Waiting for an AI app'}
          </Text>
        )}
      </div>
    </div>
  );
}

export function Sidebar(): ReactNode {
  const current = usePlace((place) => (place.screen === 'flow' ? 'library' : place.screen));
  const recording = useRecord((state) => state.view !== null);
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">
        <img src={icon} alt="" width={26} height={26} />
        ShowOnce
      </div>
      <Button size="3" variant="surface" color={recording ? 'red' : undefined} onClick={() => go({ screen: 'record' })}>
        {recording ? <span className="dot pulse" data-tone="red" /> : <CircleDot />}
        {recording ? 'Recording…' : 'Record'}
      </Button>
      <DescribeButton />
      <ul>
        {LINKS.map(({ screen, label, Icon }) => (
          <li key={screen}>
            <button type="button" aria-current={screen === current ? 'page' : undefined} onClick={() => go({ screen })}>
              <Icon />
              {label}
            </button>
          </li>
        ))}
      </ul>
      <ServingStatus />
    </nav>
  );
}
