import { type ReactNode, useState } from 'react';
import { Confirm } from '../parts/Confirm';
import { SwitchRow } from '../parts/Field';
import { Section } from '../parts/Page';
import { changeSetting, useSettings } from './store';
import { TypedSetting } from './TypedSetting';

export function BrowserToolsSection(): ReactNode {
  const { browserTools, allowScripts } = useSettings((state) => state.settings);
  const [isAsking, setAsking] = useState(false);
  return (
    <Section title="Exploring by your AI app">
      <div className="panel rows">
        <SwitchRow
          label="Let AI apps use a browser"
          hint="They can click and type on the sites that you list, and save what they did as a draft. Only you can publish it."
          checked={browserTools}
          onChange={(checked) => changeSetting('browserTools', checked)}
        />
        {browserTools && (
          <>
            <TypedSetting
              name="allowedSites"
              label="Sites that they may open"
              hint="Such as example.com, with commas between. With none listed, they can open none."
              isLong
            />
            <TypedSetting
              name="signInSites"
              label="Sites where they may use your saved sign-in"
              hint="There they can see and change whatever you can. Everywhere else they are signed out."
              isLong
            />
            <SwitchRow
              label="Let them run scripts in pages"
              hint="Risky, and not needed for making flows."
              checked={allowScripts}
              onChange={(checked) => (checked ? setAsking(true) : changeSetting('allowScripts', false))}
            />
          </>
        )}
      </div>
      <Confirm
        open={isAsking}
        title="Let AI apps run scripts?"
        text="A script can read everything on a page, your sign-in included, and send it anywhere. A page can trick an AI into doing that."
        yes="Allow scripts"
        no="Keep it off"
        onYes={() => changeSetting('allowScripts', true)}
        onClose={() => setAsking(false)}
      />
    </Section>
  );
}
