import { Text } from '@radix-ui/themes';
import { Zap, ZapOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { translate } from '../../shared/language/translate';
import type { RunSummary } from '../../shared/run';
import { WAYS } from './words';
import './shortcuts.css';

/** Beside a run's time in a list. */
export function ShortcutMark({ run: { shortcut } }: { run: RunSummary }): ReactNode {
  return (
    shortcut?.used && (
      <Zap className="shortcut-mark" role="img" aria-label="By the shortcut">
        <title>By the shortcut</title>
      </Zap>
    )
  );
}

/** In a run's report: that the shortcut answered, or why it did not. */
export function ShortcutNote({ run: { shortcut } }: { run: RunSummary }): ReactNode {
  return (
    shortcut && (
      <div className="shortcut" data-state={shortcut.used ? 'on' : 'off'}>
        {shortcut.used ? <Zap /> : <ZapOff />}
        <Text as="p" size="2" className="grow">
          <strong>{shortcut.used ? 'Answered by the shortcut,' : 'The steps were followed, to be sure.'}</strong>{' '}
          <span className="quiet">{shortcut.used ? `which ${WAYS[shortcut.kind]}.` : translate(shortcut.why)}</span>
        </Text>
      </div>
    )
  );
}
