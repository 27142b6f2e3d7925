import { IconButton, Text, Tooltip } from '@radix-ui/themes';
import { Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useEditor, useEditorState } from './editor';
import type { Trail } from './trail';

function directionOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): keyof Trail | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // A keyboard of another script has the shortcut where the Latin letter would be.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace('Key', '');
  if (letter === 'Z') return shiftKey ? 'future' : 'past';
  return letter === 'Y' && ctrlKey ? 'future' : undefined;
}

function UndoButtons(): ReactNode {
  const editor = useEditor();
  const canUndo = useEditorState(({ trail, edits }) => trail.past.length + Object.keys(edits).length > 0);
  const canRedo = useEditorState(({ trail }) => trail.future.length > 0);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const to = directionOf(event);
      // A dialog's fields are not stored yet, so they keep their own Undo.
      if (!to || document.querySelector('[role="dialog"], [role="alertdialog"]')) return;
      event.preventDefault();
      event.stopPropagation();
      void editor.travel(to);
    };
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, [editor]);

  const button = (label: string, keys: string, to: keyof Trail, enabled: boolean, icon: ReactNode): ReactNode => (
    <Tooltip content={label}>
      <IconButton
        variant="ghost"
        color="gray"
        aria-label={label}
        aria-keyshortcuts={`Control+${keys} Meta+${keys}`}
        disabled={!enabled}
        onClick={() => editor.travel(to)}
      >
        {icon}
      </IconButton>
    </Tooltip>
  );
  return (
    <>
      {button('Undo', 'Z', 'past', canUndo, <Undo2 />)}
      {button('Redo', 'Shift+Z', 'future', canRedo, <Redo2 />)}
    </>
  );
}

/** Whether the edits are stored, and on the tabs that edit, the way back. */
export function EditBar({ editing }: { editing: boolean }): ReactNode {
  const refused = useEditorState((state) => state.problem !== undefined || Object.keys(state.faults).length > 0);
  const waiting = useEditorState((state) => Object.keys(state.edits).length > 0);
  const notice = useEditorState((state) => (editing ? state.notice : undefined));
  return (
    <div className="edit-bar">
      <Text size="1" color={refused ? 'red' : 'gray'} truncate role="status" title={notice}>
        {refused ? 'An edit is not saved' : waiting ? 'Saving…' : (notice ?? 'All edits saved')}
      </Text>
      {editing && <UndoButtons />}
    </div>
  );
}
