import './language/start';
import '@radix-ui/themes/styles.css';
import './styles/shell.css';
import './styles/parts.css';
import './styles/screens.css';
import './styles/editor.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { loadAsks } from './asks/store';
import { loadDescribing } from './assistant/store';
import { loadApps, loadServing } from './connect/store';
import { saveAllEdits } from './flow/editor';
import { loadFlows } from './library/store';
import { loadRecording } from './record/store';
import { loadSettings } from './settings/store';
import { App } from './shell/App';
import { keepHiddenInert } from './shell/inert';
import { followOpenedFiles } from './shell/opened-files';

window.showonce.beforeClosing(saveAllEdits);
keepHiddenInert();

// Loaded before the first paint, so that no screen flashes its empty state.
void Promise.all([loadSettings(), loadFlows(), loadServing(), loadRecording(), loadAsks(), loadDescribing()]).then(
  () => {
    createRoot(document.getElementById('root') as HTMLElement).render(
      <StrictMode>
        <App />
      </StrictMode>,
    );
    void loadApps();
    followOpenedFiles();
  },
);
