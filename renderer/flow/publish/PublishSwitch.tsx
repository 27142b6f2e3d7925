import { Button, Switch, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { FlowSummary } from '../../../shared/views';
import { attempt, toast } from '../../shell/toasts';
import { usePublishing } from './publishing';

interface PublishSwitchProps {
  flow: FlowSummary;
  /** For a list, where several switches must be told apart. */
  label?: string;
  /** The flow's own screen offers to publish changes too. */
  isOwnScreen?: boolean;
}

export function PublishSwitch({ flow, label, isOwnScreen }: PublishSwitchProps): ReactNode {
  const { id, published, hasUnpublishedChanges } = flow;
  const { review, dialog } = usePublishing(id);

  async function turn(on: boolean): Promise<void> {
    if (on && !hasUnpublishedChanges) return review();
    const { ok } = await attempt('setPublished', { id, published: on });
    if (ok && on) toast('AI apps get the version that you published last, without your later edits.');
  }

  return (
    <>
      {isOwnScreen && hasUnpublishedChanges && (
        <Button variant="soft" onClick={review}>
          Publish changes
        </Button>
      )}
      <Text
        as="label"
        size="2"
        weight={isOwnScreen ? 'medium' : undefined}
        className={isOwnScreen ? 'publish boxed' : 'publish'}
      >
        <Switch aria-label={label} checked={published} onCheckedChange={turn} />
        Publish
      </Text>
      {dialog}
    </>
  );
}
