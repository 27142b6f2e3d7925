import { TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { SETTING_RULES, type Settings } from '../../shared/settings';
import { call } from '../host';
import { SettingRow } from '../parts/Field';
import { useSettings } from './store';

/** Saved on Enter or on leaving the field, because half a port number is a port too. */
export function TypedSetting({
  name,
  label,
  hint,
  isLong,
}: {
  name: keyof Settings;
  isLong?: boolean;
  label: string;
  hint: string;
}): ReactNode {
  const saved = useSettings((state) => String(state.settings[name]));
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState<string>();
  const [lastSaved, setLastSaved] = useState(saved);
  if (saved !== lastSaved) {
    setLastSaved(saved);
    // A button may set it too, and that replaces a text that was refused.
    if (fault) setTyped(undefined);
    setFault(undefined);
  }

  async function save(): Promise<void> {
    if (typed === undefined) return;
    const result = await call('setSetting', { key: name, value: typed.trim() });
    if (result.ok) {
      useSettings.setState({ settings: result.value });
      setTyped((now) => (now === typed ? undefined : now));
      setFault(undefined);
    } else
      setFault(result.problem.code === 'usage' ? `Not saved. Type ${SETTING_RULES[name]}.` : result.problem.message);
  }

  return (
    <SettingRow label={label} hint={hint} fault={fault}>
      {(control) => (
        <TextField.Root
          {...control}
          className={isLong ? 'long' : 'short'}
          value={typed ?? saved}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={save}
          onKeyDown={(event) => event.key === 'Enter' && save()}
        />
      )}
    </SettingRow>
  );
}
