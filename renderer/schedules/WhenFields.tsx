import { CheckboxGroup, TextField } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { dateLocale } from '../../shared/language/translate';
import { dayName, type When } from '../../shared/schedule';
import { ChoiceField } from '../parts/Choice';
import { Field } from '../parts/Field';

const WEEK = [1, 2, 3, 4, 5, 6, 0];

/** As typed, so that nothing is lost when the person tries another kind. */
export interface WhenDraft {
  kind: 'daily' | 'days' | 'hours' | 'minutes';
  amount: string;
  days: number[];
  time: string;
}

export function draftOf(when?: When): WhenDraft {
  const usual: WhenDraft = { kind: 'daily', amount: '2', days: WEEK.slice(0, 5), time: '09:00' };
  if (!when) return usual;
  if (when.by === 'days')
    return { ...usual, time: when.time, ...(when.days.length < 7 && { kind: 'days', days: when.days }) };
  const inHours = when.minutes % 60 === 0;
  return { ...usual, kind: inHours ? 'hours' : 'minutes', amount: String(when.minutes / (inHours ? 60 : 1)) };
}

export function whenOf({ kind, amount, days, time }: WhenDraft): When {
  if (kind === 'daily' || kind === 'days') return { by: 'days', days: kind === 'daily' ? WEEK : days, time };
  return { by: 'interval', minutes: (Number(amount) || 0) * (kind === 'hours' ? 60 : 1) };
}

export function WhenFields({ draft, onChange }: { draft: WhenDraft; onChange(draft: WhenDraft): void }): ReactNode {
  const { kind, amount, days, time } = draft;
  const kinds = [
    ['daily', 'Every day'],
    ['days', 'On chosen days'],
    ['hours', 'Every few hours'],
    ['minutes', 'Every few minutes'],
  ] as const;
  return (
    <>
      <div className="pair">
        <ChoiceField label="How often" options={kinds} value={kind} onChange={(kind) => onChange({ ...draft, kind })} />
        {kind === 'daily' || kind === 'days' ? (
          <Field label="Time of day">
            {(control) => (
              <TextField.Root
                {...control}
                type="time"
                value={time}
                onChange={({ target }) => onChange({ ...draft, time: target.value })}
              />
            )}
          </Field>
        ) : (
          <Field label={kind === 'hours' ? 'Hours between runs' : 'Minutes between runs'}>
            {(control) => (
              <TextField.Root
                {...control}
                inputMode="numeric"
                value={amount}
                onChange={({ target }) => onChange({ ...draft, amount: target.value })}
              />
            )}
          </Field>
        )}
      </div>
      {kind === 'days' && (
        <CheckboxGroup.Root
          aria-label="Days of the week"
          className="schedule-days"
          value={days.map(String)}
          onValueChange={(chosen) => onChange({ ...draft, days: chosen.map(Number) })}
        >
          {WEEK.map((day) => (
            <CheckboxGroup.Item key={day} value={String(day)}>
              {dayName(day, dateLocale())}
            </CheckboxGroup.Item>
          ))}
        </CheckboxGroup.Root>
      )}
    </>
  );
}
