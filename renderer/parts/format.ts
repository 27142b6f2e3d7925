import { current, dateLocale, translate } from '../../shared/language/translate';
import type { RunCaller } from '../../shared/run';

export function count(amount: number, noun: string): string {
  const number = amount.toLocaleString('en');
  // Chinese has no plural, so the catalog holds only one form.
  return translate(`${number} ${noun}${amount === 1 && current.language === 'en' ? '' : 's'}`);
}

export function durationText(ms: number): string {
  if (ms < 95) return `${Math.max(0.01, ms / 1000).toFixed(2)} s`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** A moment as "Today, 9:05 AM" or "Mar 3, 9:05 AM", with the year when it is not this one. */
export function whenText(time: number, now = new Date()): string {
  const date = new Date(time);
  const clock = date.toLocaleTimeString(dateLocale(), { timeStyle: 'short' });
  if (date.toDateString() === now.toDateString()) return `Today, ${clock}`;
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  const day = date.toLocaleDateString(dateLocale(), { day: 'numeric', month: 'short', year });
  return [day, clock].join(current.language === 'en' ? ', ' : ' ');
}

export function callerText({ kind, name }: RunCaller): string {
  return {
    test: 'Your test',
    cli: 'Command line',
    check: 'Health check',
    batch: `A row of “${name}”`,
    schedule: 'Schedule',
    mcp: name || 'An AI app',
  }[kind];
}
