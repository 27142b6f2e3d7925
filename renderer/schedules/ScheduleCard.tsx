import { Button, Flex, Switch, Text } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { valueText } from '../../shared/inputs';
import { dateLocale, translate } from '../../shared/language/translate';
import { nameToWords } from '../../shared/names';
import { type ScheduleEntry, type ScheduleView, whenWords } from '../../shared/schedule';
import type { FlowDetail } from '../../shared/views';
import { Confirm } from '../parts/Confirm';
import { whenText } from '../parts/format';
import { Details } from '../parts/Notes';
import { Status } from '../parts/Status';
import { attempt } from '../shell/toasts';
import { ScheduleDialog } from './ScheduleDialog';

const SHOWN_ENTRIES = 3;

function Entry({ entry: { at, outcome, files, problem, missed, isPartial } }: { entry: ScheduleEntry }): ReactNode {
  const status = {
    running: <Status of="running" />,
    saved: <Status of="done" word="Saved" />,
    unsaved: <Status of="failed" word="Not saved" />,
    failed: <Status of="failed" />,
    unknown: <Status of="unknown" />,
    missed: <Status of="skipped" word="Missed" />,
  }[outcome];
  return (
    <li className="schedule-entry">
      <Text size="2" color="gray">
        {whenText(at)}
      </Text>
      {status}
      <Text as="div" size="2">
        {files?.join(', ')}
        {problem && [problem.message, problem.advice ?? ''].map(translate).join(' ')}
        {isPartial && <p className="quiet">The site has more rows than the file holds.</p>}
        {missed && (
          <p className="quiet">
            {missed === 1 ? 'The time before this one was missed.' : `The ${missed} times before this one were missed.`}
          </p>
        )}
      </Text>
    </li>
  );
}

function Entries({ entries }: { entries: ScheduleEntry[] }): ReactNode {
  return (
    <ul className="schedule-entries">
      {entries.map((entry) => (
        <Entry key={entry.runId ?? entry.at} entry={entry} />
      ))}
    </ul>
  );
}

function stateWords({ state, nextAt, entries }: ScheduleView): string {
  if (state === 'off')
    return entries[0]?.outcome === 'unknown'
      ? 'Switched off, because the last run’s outcome is unknown. Check the site, then switch it on.'
      : 'It is switched off.';
  if (state === 'paused') return 'It waits while serving is paused.';
  if (state === 'unallowed')
    return 'The flow has been edited and changes something. It does not run until you allow that again.';
  return `Next run: ${whenText(nextAt)}`;
}

export function ScheduleCard({ detail, schedule }: { detail: FlowDetail; schedule: ScheduleView }): ReactNode {
  const { id, when, inputs, folder, isOn, state, entries } = schedule;
  const [open, setOpen] = useState<'edit' | 'remove' | 'allow' | 'run'>();
  const close = (): void => setOpen(undefined);
  const words = whenWords(when, dateLocale());
  const values = Object.entries(inputs).map(([name, value]) => {
    const label = detail.flow.inputs.find((input) => input.name === name)?.label || nameToWords(name);
    return [label, valueText(value)].join(': ');
  });
  const runNow = (): unknown => attempt('runSchedule', { id });
  return (
    <section className="panel padded stack schedule" aria-label={words}>
      <div className="row">
        <div className="grow">
          <Text as="p" weight="medium">
            {words}
          </Text>
          <Text as="p" size="2" color={state === 'on' ? 'gray' : undefined}>
            {stateWords(schedule)}
          </Text>
        </div>
        {state === 'unallowed' && <Button onClick={() => setOpen('allow')}>Allow…</Button>}
        <Switch
          aria-label="Run on this schedule"
          checked={isOn}
          onCheckedChange={(isOn) =>
            isOn && !detail.readOnly ? setOpen('allow') : attempt('switchSchedule', { id, isOn })
          }
        />
      </div>
      <Text as="div" size="2" color="gray">
        {values.length > 0 && <p className="clip">{values.join(' · ')}</p>}
        <p>Saves to {folder}</p>
      </Text>
      {entries.length > 0 && <Entries entries={entries.slice(0, SHOWN_ENTRIES)} />}
      {entries.length > SHOWN_ENTRIES && (
        <Details label="Earlier runs">
          <Entries entries={entries.slice(SHOWN_ENTRIES)} />
        </Details>
      )}
      <Flex gap="3" wrap="wrap">
        <Button
          variant="soft"
          disabled={entries[0]?.outcome === 'running'}
          onClick={() => (detail.readOnly ? runNow() : setOpen('run'))}
        >
          Run now
        </Button>
        <Button variant="soft" color="gray" onClick={() => attempt('showScheduleFolder', { id })}>
          Open the folder
        </Button>
        <Button variant="soft" color="gray" onClick={() => setOpen('edit')}>
          Change…
        </Button>
        <Button variant="soft" color="gray" onClick={() => setOpen('remove')}>
          Remove…
        </Button>
      </Flex>
      {open === 'edit' && <ScheduleDialog detail={detail} schedule={schedule} onClose={close} />}
      <Confirm
        open={open === 'remove'}
        title="Remove this schedule?"
        text="The files that it has saved stay in their folder."
        yes="Remove"
        no="Cancel"
        onYes={() => attempt('deleteSchedule', { id })}
        onClose={close}
      />
      <Confirm
        open={open === 'allow'}
        harmless
        title="Allow changes on this schedule?"
        text="The flow, as it is now, will make its change each time without asking you."
        yes="Allow"
        no="Cancel"
        onYes={() => attempt('switchSchedule', { id, isOn: true, allowChanges: true })}
        onClose={close}
      />
      <Confirm
        open={open === 'run'}
        harmless
        title="Make the change now?"
        text="This is an extra run. The planned ones still take place."
        yes="Run now"
        no="Cancel"
        onYes={runNow}
        onClose={close}
      />
    </section>
  );
}
