import { type ReactNode, useState } from 'react';
import type { ToolPreview } from '../../../shared/views';
import { openFlow } from '../../shell/navigation';
import { attempt, toast } from '../../shell/toasts';
import { editorFor } from '../editor';
import { PublishDialog } from './PublishDialog';

/** `review` shows the tool in `dialog`, from which it is published. */
export function usePublishing(id: string): { review(): Promise<void>; dialog: ReactNode } {
  const [preview, setPreview] = useState<ToolPreview>();
  return {
    async review() {
      // What gets published must be what the screen shows.
      if (!(await editorFor(id).save())) {
        openFlow(id);
        return toast('Not published: one of your edits could not be saved. Correct it first.', { isProblem: true });
      }
      const result = await attempt('previewTool', { id });
      if (result.ok) setPreview(result.value);
    },
    dialog: preview && <PublishDialog flowId={id} preview={preview} onClose={() => setPreview(undefined)} />,
  };
}
