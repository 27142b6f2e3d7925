/** Reordering a list by dragging a grip, or with the arrow keys on it. */
import { GripVertical } from 'lucide-react';
import { type DragEvent, type HTMLAttributes, type ReactNode, useEffect, useId, useRef, useState } from 'react';

export type RowProps = HTMLAttributes<HTMLElement> & { 'data-drop'?: string; 'data-dragged'?: boolean };

export interface Reorder {
  grip(key: string, label: string): ReactNode;
  row(key: string): RowProps;
}

const KEY_MOVES: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** The first `pinned` items stay where they are. */
export function useReorder(
  keys: string[],
  onMove: (key: string, move: (from: number) => number) => unknown,
  pinned = 0,
): Reorder {
  const id = useId();
  const [drag, setDrag] = useState<{ key: string; over?: string; side?: string }>();
  const keyed = useRef<string>(undefined);
  const order = keys.join();

  // An element that is moved in the document loses the focus.
  useEffect(() => {
    if (order && keyed.current && document.activeElement === document.body) {
      document.getElementById(id + keyed.current)?.focus();
    }
    keyed.current = undefined;
  }, [id, order]);

  function sideOf(key: string, { currentTarget, clientY }: DragEvent): 'above' | 'below' {
    const { top, height } = currentTarget.getBoundingClientRect();
    return clientY < top + height / 2 && keys.indexOf(key) >= pinned ? 'above' : 'below';
  }

  return {
    grip: (key, label) =>
      keys.indexOf(key) < pinned || keys.length - pinned < 2 ? null : (
        <button
          type="button"
          id={id + key}
          className="grip"
          aria-label={label}
          title="Drag, or press the up and down arrow keys"
          draggable
          onDragStart={({ dataTransfer, currentTarget }) => {
            dataTransfer.effectAllowed = 'move';
            dataTransfer.setDragImage(currentTarget.closest('li') ?? currentTarget, 8, 16);
            setDrag({ key });
          }}
          onDragEnd={() => setDrag(undefined)}
          onKeyDown={(event) => {
            const by = KEY_MOVES[event.key];
            if (!by) return;
            event.preventDefault();
            keyed.current = key;
            onMove(key, (from) => from + by);
          }}
        >
          <GripVertical />
        </button>
      ),
    row: (key) => ({
      'data-drop': drag?.over === key && drag.key !== key ? drag.side : undefined,
      'data-dragged': drag?.key === key || undefined,
      onDragEnter: (event) => drag && event.preventDefault(),
      onDragOver(event) {
        if (!drag) return;
        event.preventDefault();
        const side = sideOf(key, event);
        if (drag.over !== key || drag.side !== side) setDrag({ ...drag, over: key, side });
      },
      onDrop(event) {
        if (!drag) return;
        event.preventDefault();
        const gap = keys.indexOf(key) + (sideOf(key, event) === 'below' ? 1 : 0);
        setDrag(undefined);
        onMove(drag.key, (from) => (gap > from ? gap - 1 : gap));
      },
    }),
  };
}
