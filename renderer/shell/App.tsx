import { Theme } from '@radix-ui/themes';
import { type ReactNode, useSyncExternalStore } from 'react';
import { AskPanel } from '../asks/AskPanel';
import { DescribeScreen } from '../assistant/DescribeScreen';
import { ConnectScreen } from '../connect/ConnectScreen';
import { BrowserDialog } from '../flow/browser/BrowserDialog';
import { FlowScreen } from '../flow/FlowScreen';
import { GuideBar } from '../guide/GuideBar';
import { HelpScreen } from '../help/HelpScreen';
import { HistoryScreen } from '../history/HistoryScreen';
import { ImportDialog } from '../importing/ImportDialog';
import { LibraryScreen } from '../library/LibraryScreen';
import { RecordScreen } from '../record/RecordScreen';
import { SettingsScreen } from '../settings/SettingsScreen';
import { SignInsScreen } from '../sign-ins/SignInsScreen';
import { usePlace } from './navigation';
import { ScreenBoundary } from './ScreenBoundary';
import { Sidebar } from './Sidebar';
import { ToastStack } from './ToastStack';

const SCREENS = {
  library: <LibraryScreen />,
  history: <HistoryScreen />,
  'sign-ins': <SignInsScreen />,
  connect: <ConnectScreen />,
  settings: <SettingsScreen />,
  help: <HelpScreen />,
  record: <RecordScreen />,
  describe: <DescribeScreen />,
};

/** The main process makes this query follow the theme setting. */
const darkQuery = matchMedia('(prefers-color-scheme: dark)');

function watchDark(changed: () => void): () => void {
  darkQuery.addEventListener('change', changed);
  return () => darkQuery.removeEventListener('change', changed);
}

export function App(): ReactNode {
  const dark = useSyncExternalStore(watchDark, () => darkQuery.matches);
  const place = usePlace();
  return (
    <Theme appearance={dark ? 'dark' : 'light'} accentColor="indigo" grayColor="slate" panelBackground="solid">
      <div className="app">
        <Sidebar />
        <div className="workspace">
          <AskPanel />
          <GuideBar />
          <ScreenBoundary key={place.screen === 'flow' ? place.flowId : place.screen}>
            {place.screen === 'flow' ? <FlowScreen flowId={place.flowId} tab={place.tab} /> : SCREENS[place.screen]}
          </ScreenBoundary>
        </div>
      </div>
      <BrowserDialog />
      <ImportDialog />
      <ToastStack />
    </Theme>
  );
}
