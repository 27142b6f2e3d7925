import { Button, SegmentedControl } from '@radix-ui/themes';
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Settings } from '../../shared/settings';
import type { SystemInfo } from '../../shared/views';
import { ModelSettings } from '../assistant/ModelSettings';
import { useConnect } from '../connect/store';
import { reopenGuide } from '../guide/store';
import { CheckSetting } from '../health/CheckSetting';
import { LanguageSetting } from '../language/LanguageSetting';
import { SwitchRow } from '../parts/Field';
import { Details, ProblemNote } from '../parts/Notes';
import { Page, Section } from '../parts/Page';
import { BrowserOffer } from '../record/BrowserOffer';
import { attempt } from '../shell/toasts';
import { BrowserToolsSection } from './BrowserToolsSection';
import { DataSection } from './DataSection';
import { Fact } from './Fact';
import { changeSetting, loadSystem, useSettings } from './store';
import { TypedSetting } from './TypedSetting';

const KEY_PROTECTION: Record<SystemInfo['keyProtection'], string> = {
  keychain: 'Encrypted, with a key that this computer’s keychain protects.',
  file: 'Encrypted, but no keychain was available, so the key is a file in the data folder. Anyone who can read that folder could unlock them.',
  locked:
    'Locked: the keychain did not give ShowOnce its key, so flows cannot sign in. Nothing is lost. Unlock the keychain, then quit and reopen ShowOnce.',
};

function ThisComputer({ system }: { system: SystemInfo }): ReactNode {
  return (
    <Section title="This computer">
      <div className="panel rows">
        <Fact
          label="Browser"
          text={system.browser ? `Flows record and run in ${system.browser.name}.` : 'None was found.'}
        />
        <Fact label="Saved sign-ins and passwords" text={KEY_PROTECTION[system.keyProtection]} />
        <Fact label="Data folder" text={system.home}>
          <Button variant="soft" color="gray" onClick={() => attempt('showDataFolder')}>
            <FolderOpen />
            Show folder
          </Button>
        </Fact>
      </div>
      {!system.browser && <BrowserOffer />}
      <Details>
        <div className="panel rows">
          <TypedSetting
            name="testIdAttribute"
            label="Test attribute"
            hint="The attribute that your sites use to mark elements for tests. New recordings prefer it."
          />
          {system.browser && <Fact label="Browser program" text={system.browser.path} />}
          <Fact label="Version" text={`ShowOnce ${system.version}`} />
        </div>
      </Details>
    </Section>
  );
}

export function SettingsScreen(): ReactNode {
  const { settings, system } = useSettings();
  const httpProblem = useConnect((state) => state.serving.httpProblem);
  useEffect(() => void loadSystem(), []);
  return (
    <Page title="Settings">
      <Section title="General">
        <div className="panel rows">
          <SwitchRow
            label="Start at login"
            hint="ShowOnce starts quietly in the tray, so your tools are always there."
            checked={settings.startAtLogin}
            onChange={(checked) => changeSetting('startAtLogin', checked)}
          />
          <LanguageSetting />
          <Fact label="Theme" text="Light, dark, or the same as this computer.">
            <SegmentedControl.Root
              aria-label="Theme"
              value={settings.theme}
              onValueChange={(theme) => changeSetting('theme', Settings.shape.theme.parse(theme))}
            >
              <SegmentedControl.Item value="system">System</SegmentedControl.Item>
              <SegmentedControl.Item value="light">Light</SegmentedControl.Item>
              <SegmentedControl.Item value="dark">Dark</SegmentedControl.Item>
            </SegmentedControl.Root>
          </Fact>
          <TypedSetting
            name="uploadFolders"
            isLong
            label="Folders for uploads"
            hint="Flows can upload files only from these folders. Put a semicolon between two."
          />
          <Fact label="Guide" text="Make a working tool on the practice site, one hint at a time.">
            <Button variant="soft" color="gray" onClick={reopenGuide}>
              Open the guide
            </Button>
          </Fact>
        </div>
      </Section>
      <Section title="Serving">
        <div className="panel rows">
          <SwitchRow
            label="Pause serving"
            hint="AI apps are told that ShowOnce is paused, and none of their calls run."
            checked={settings.paused}
            onChange={(checked) => changeSetting('paused', checked)}
          />
          <SwitchRow
            label="Use shortcuts"
            hint="Flows that only read may learn a faster way to the same answer than their steps."
            checked={settings.shortcuts}
            onChange={(checked) => changeSetting('shortcuts', checked)}
          />
          <CheckSetting />
          <TypedSetting
            name="port"
            label="Port"
            hint="The number in the address that some AI apps connect to. Claude Desktop does not use it."
          />
        </div>
        {httpProblem && <ProblemNote tone="amber" problem={httpProblem} />}
      </Section>
      <Section title="Many runs at once">
        <div className="panel rows">
          <TypedSetting
            name="runsAtOnce"
            label="Most runs at the same time"
            hint="The others wait for their turn. A higher number needs a faster computer."
          />
          <TypedSetting
            name="runsPerSite"
            label="Most runs on one site"
            hint="Runs that share a sign-in go one at a time anyway, unless their flow lets them go side by side."
          />
          <TypedSetting
            name="queueSize"
            label="Places in the queue"
            hint="When they are taken, AI apps are told to try again later."
          />
        </div>
      </Section>
      <Section title="Describing and repairing with a model">
        <ModelSettings />
      </Section>
      <BrowserToolsSection />
      <DataSection />
      {system && <ThisComputer system={system} />}
    </Page>
  );
}
