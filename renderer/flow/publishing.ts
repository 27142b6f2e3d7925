import { openFlow } from '../shell/navigation';
import { attempt, toast } from '../shell/toasts';
import type { Editor } from './editor';

/** What gets published must be what the screen shows. */
async function saveFirst(editor: Editor): Promise<boolean> {
  if (await editor.save()) return true;
  toast('Not published: one of your edits could not be saved. Correct it first.', { isProblem: true });
  openFlow(editor.id);
  return false;
}

export async function setPublished(editor: Editor, published: boolean): Promise<void> {
  if (!published || (await saveFirst(editor))) await attempt('setPublished', { id: editor.id, published });
}

export async function publishChanges(editor: Editor): Promise<void> {
  if ((await saveFirst(editor)) && (await attempt('publishFlow', { id: editor.id })).ok) {
    toast('Published. AI apps now get this version.');
  }
}
