import { Button, type ButtonProps } from '@radix-ui/themes';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { attempt } from '../shell/toasts';

const COPIED_MS = 2500;

export function CopyButton(props: ButtonProps & { text: string; onCopied?(): void }): ReactNode {
  const { text, onCopied, children = 'Copy', ...button } = props;
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    if (!(await attempt('copyText', { text })).ok) return;
    setCopied(true);
    onCopied?.();
  }

  return (
    <>
      <Button variant="soft" type="button" {...button} onClick={copy}>
        {copied ? <Check /> : <Copy />}
        {children}
      </Button>
      <span className="unseen" aria-live="polite">
        {copied && 'Copied'}
      </span>
    </>
  );
}
