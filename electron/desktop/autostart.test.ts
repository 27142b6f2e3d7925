import { expect, test } from 'vitest';
import { desktopEntry } from './autostart';

const execOf = (...command: string[]): string | undefined => /^Exec=(.*)$/m.exec(desktopEntry(command))?.[1];

test('quotes only the arguments that need it', () => {
  expect(execOf('/opt/Show Once/showonce', '--hidden')).toBe('"/opt/Show Once/showonce" --hidden');
});

test('keeps shell characters, field codes and line breaks as text', () => {
  expect(execOf('/a/$HOME/100%f\nx\\')).toBe(String.raw`"/a/\\$HOME/100%%f\nx\\\\"`);
});
