import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { Flow } from '../../shared/flow';
import { translate } from '../../shared/language/translate';
import { Note } from '../parts/Notes';
import { useEditor } from './editor';

/** What could not be recorded. A test passes without it, so it stays in view until it is dismissed. */
export function RecordingNotices({ flow }: { flow: Flow }): ReactNode {
  const editor = useEditor();
  const dismiss = (notice: string): unknown =>
    editor.change(({ notices = [], ...old }) => {
      const left = notices.filter((other) => other !== notice);
      return left.length > 0 ? { ...old, notices: left } : old;
    });
  return flow.notices?.map((notice) => (
    <Note
      key={notice}
      tone="amber"
      action={
        <Button size="1" variant="soft" color="amber" onClick={() => dismiss(notice)}>
          Dismiss
        </Button>
      }
    >
      <strong>Part of what you did is not in this flow.</strong> {translate(notice)}
    </Note>
  ));
}
