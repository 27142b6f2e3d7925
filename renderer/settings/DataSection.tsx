import { Button, Select, Text } from '@radix-ui/themes';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { restoredText, type StorageView } from '../../shared/operations/storage';
import type { Problem } from '../../shared/problem';
import { saveAllEdits } from '../flow/editor';
import { call } from '../host';
import { Confirm } from '../parts/Confirm';
import { SettingRow } from '../parts/Field';
import { count, whenText } from '../parts/format';
import { Note, ProblemNote } from '../parts/Notes';
import { Section } from '../parts/Page';
import { Fact } from './Fact';
import { changeSetting, useSettings } from './store';

type Limit = 'historyDays' | 'historyMegabytes';

function sizeText(bytes: number): string {
  if (bytes >= 1e9) return `${Number((bytes / 1e9).toFixed(1))} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

const LIMITS = {
  historyDays: {
    label: 'Keep runs for',
    hint: 'Older runs are removed, with their results and pictures.',
    choices: [7, 30, 90, 365, 1825],
    text: (days: number) => (days % 365 === 0 ? count(days / 365, 'year') : count(days, 'day')),
  },
  historyMegabytes: {
    label: 'Most space for the history',
    hint: 'Beyond this, the oldest runs are removed first.',
    choices: [100, 500, 2000, 10_000],
    text: (megabytes: number) => sizeText(megabytes * 1e6),
  },
};

function LimitRow({ name, onChoose }: { name: Limit; onChoose(value: number): void }): ReactNode {
  const value = useSettings((state) => state.settings[name]);
  const { label, hint, choices, text } = LIMITS[name];
  return (
    <SettingRow label={label} hint={hint}>
      {(control) => (
        <Select.Root value={String(value)} onValueChange={(chosen) => onChoose(Number(chosen))}>
          <Select.Trigger {...control} />
          <Select.Content>
            {[...new Set([...choices, value].filter(Boolean))]
              .sort((a, b) => a - b)
              .map((choice) => (
                <Select.Item key={choice} value={String(choice)}>
                  {text(choice)}
                </Select.Item>
              ))}
            <Select.Item value="0">No limit</Select.Item>
          </Select.Content>
        </Select.Root>
      )}
    </SettingRow>
  );
}

function HistoryLimits({ storage, onChange }: { storage?: StorageView; onChange(): void }): ReactNode {
  const settings = useSettings((state) => state.settings);
  const [asked, setAsked] = useState<[Limit, number]>();
  const held = storage?.heldRuns ?? 0;
  const inForce = (['historyDays', 'historyMegabytes'] as const).find((name) => settings[name] > 0);
  const apply = (name: Limit, value: number): void => void changeSetting(name, value).then(onChange);
  const choose = (name: Limit, value: number): void => {
    const mayRemove = value > 0 && (held > 0 || value < (settings[name] || Infinity));
    if (mayRemove) setAsked([name, value]);
    else apply(name, value);
  };
  return (
    <Section title="History">
      <div className="panel rows">
        <Fact
          label="Space in use"
          text={
            storage
              ? `${sizeText(storage.historyBytes)} for ${count(storage.runs, 'run')}. Downloaded files take ${sizeText(storage.downloadsBytes)}, and stay until you delete them.`
              : 'Measuring…'
          }
        />
        <LimitRow name="historyDays" onChoose={(value) => choose('historyDays', value)} />
        <LimitRow name="historyMegabytes" onChoose={(value) => choose('historyMegabytes', value)} />
      </div>
      {held > 0 && inForce && (
        <Note
          tone="gray"
          action={
            <Button variant="soft" color="gray" onClick={() => choose(inForce, settings[inForce])}>
              Apply the limits
            </Button>
          }
        >
          The limits do not apply yet to {count(held, 'run')} from a backup or an earlier ShowOnce.
        </Note>
      )}
      <Confirm
        open={asked !== undefined}
        title="Remove the runs beyond the limits?"
        text="They are removed now, for good, with their results and pictures. Your flows and downloaded files stay."
        yes="Apply and remove"
        no="Cancel"
        onYes={() => asked && apply(...asked)}
        onClose={() => setAsked(undefined)}
      />
    </Section>
  );
}

function Backups({ storage, onChange }: { storage?: StorageView; onChange(): void }): ReactNode {
  const [busy, setBusy] = useState<'backup' | 'own' | 'automatic'>();
  const [asked, setAsked] = useState<'own' | 'automatic'>();
  const [done, setDone] = useState<string>();
  const [problem, setProblem] = useState<Problem>();

  async function act(what: NonNullable<typeof busy>): Promise<void> {
    setBusy(what);
    setDone(undefined);
    setProblem(undefined);
    await saveAllEdits();
    const result = await (what === 'backup'
      ? call('backUp')
      : call('restoreBackup', { automatic: what === 'automatic' }));
    setBusy(undefined);
    if (!result.ok) setProblem(result.problem);
    else if (typeof result.value === 'string') setDone(`The backup is saved as ${result.value}`);
    else if (result.value) setDone(restoredText(result.value));
    onChange();
  }

  const button = (what: NonNullable<typeof busy>, words: string): ReactNode => (
    <Button
      variant="soft"
      color="gray"
      loading={busy === what}
      disabled={busy !== undefined}
      onClick={() => (what === 'backup' ? act(what) : setAsked(what))}
    >
      {words}
    </Button>
  );
  return (
    <Section title="Backups">
      <div className="panel rows">
        <Fact
          label="Your own backup"
          text="One file with your flows, history and settings. On another computer, you sign in to your sites again."
        >
          {button('backup', 'Back up…')}
          {button('own', 'Restore…')}
        </Fact>
        <Fact
          label="Automatic backups"
          text={`Your flows are copied each day, on this computer. ${
            storage?.automaticAt
              ? `Latest: ${whenText(storage.automaticAt)}. Together they take ${sizeText(storage.automaticBytes)}.`
              : 'There is none yet.'
          }`}
        >
          {storage?.automaticAt && button('automatic', 'Go back to one…')}
        </Fact>
      </div>
      {done && (
        <Note tone="green">
          <Text>{done}</Text>
        </Note>
      )}
      {problem && <ProblemNote problem={problem} />}
      <Confirm
        open={asked !== undefined}
        title="Restore a backup?"
        text={`It replaces your flows, history, sign-ins and settings.${asked === 'automatic' ? ' A daily backup has no history.' : ''} What you have now is kept as an automatic backup.`}
        yes="Choose the backup…"
        no="Cancel"
        harmless
        onYes={() => asked && act(asked)}
        onClose={() => setAsked(undefined)}
      />
    </Section>
  );
}

export function DataSection(): ReactNode {
  const [storage, setStorage] = useState<StorageView>();
  const load = useCallback(() => void call('getStorage').then((result) => result.ok && setStorage(result.value)), []);
  useEffect(load, [load]);
  return (
    <>
      <HistoryLimits storage={storage} onChange={load} />
      <Backups storage={storage} onChange={load} />
    </>
  );
}
