import { Button, IconButton, Text } from '@radix-ui/themes';
import { TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { dismissToast, type Toast, useToasts } from './toasts';

const NEWS_MS = 5000;
/** For a toast that has to be read or acted on. */
const LONG_MS = 20_000;

function undo({ id, undo: action }: Toast): void {
  dismissToast(id);
  action?.();
}

function ToastCard({ toast, held }: { toast: Toast; held: boolean }): ReactNode {
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismissToast(toast.id), toast.undo || toast.isProblem ? LONG_MS : NEWS_MS);
    return () => clearTimeout(timer);
  }, [toast, held]);
  return (
    <div className="toast" role={toast.isProblem ? 'alert' : undefined}>
      {toast.isProblem && <TriangleAlert className="tone-red" />}
      <Text size="2">{toast.text}</Text>
      {toast.undo && (
        <Button size="1" variant="soft" aria-keyshortcuts="Control+Z Meta+Z" onClick={() => undo(toast)}>
          Undo
        </Button>
      )}
      <IconButton size="1" variant="ghost" color="gray" aria-label="Dismiss" onClick={() => dismissToast(toast.id)}>
        <X />
      </IconButton>
    </div>
  );
}

export function ToastStack(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  const [heldFor, setHeldFor] = useState<Toast[]>();

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const last = toasts.findLast((toast) => toast.undo);
      const typing = event.target instanceof Element && event.target.matches('input, textarea');
      if (!last || typing || event.key !== 'z' || event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      undo(last);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [toasts]);

  // A toast that is removed under the pointer sends no leave event, so a hold lasts only for the list it began with.
  const hold = (): void => setHeldFor(toasts);
  const release = (): void => setHeldFor(undefined);
  return (
    <section
      className="toasts"
      aria-label="Messages"
      aria-live="polite"
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocus={hold}
      onBlur={release}
    >
      {toasts.map((toast) => (
        <ToastCard key={toast.id} toast={toast} held={heldFor === toasts} />
      ))}
    </section>
  );
}
