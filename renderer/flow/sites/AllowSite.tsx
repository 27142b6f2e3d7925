import { Button, Text } from '@radix-ui/themes';
import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import type { FlowDetail } from '../../../shared/views';
import { Note } from '../../parts/Notes';
import { attempt } from '../../shell/toasts';
import { editorFor } from '../editor';
import { allowSite, siteName } from '../edits/sites';

/** Publishing must not carry along edits that the user has not chosen to publish. */
function publishesAtOnce({ published, hasUnpublishedChanges }: FlowDetail): boolean {
  return published && !hasUnpublishedChanges;
}

function consequence(detail: FlowDetail, isAllowed: boolean): string {
  if (detail.published && detail.hasUnpublishedChanges)
    return isAllowed
      ? 'AI apps get your edits when you press “Publish changes”.'
      : 'This flow has other edits that are not published, so AI apps get the change only when you press “Publish changes”.';
  if (isAllowed) return 'You can run it again. Review lists its sites.';
  return detail.published
    ? 'The change is published at once, so AI apps’ calls may go there too.'
    : 'You can take it back in Review.';
}

/** Offered with a run that was stopped on its way to `site`. */
export function AllowSite({ flowId, site }: { flowId: string; site: string }): ReactNode {
  const editor = editorFor(flowId);
  const detail = useStore(editor.store, (state) => state.detail);
  useEffect(() => void editor.refresh(), [editor]);
  if (!detail) return null;
  const name = siteName(site);
  const isAllowed = detail.flow.sites.includes(site);
  const publishes = publishesAtOnce(detail);

  async function allow(): Promise<void> {
    await editor.save();
    const before = editor.store.getState().detail;
    if (!(await editor.change(allowSite(site))) || !publishes || !before || !publishesAtOnce(before)) return;
    await attempt('publishFlow', { id: flowId });
    await editor.refresh();
  }

  const button = (
    <Button variant="surface" color="gray" onClick={allow}>
      {publishes ? `Allow ${name} and publish` : `Allow ${name}`}
    </Button>
  );
  return (
    <Note tone={isAllowed ? 'green' : 'gray'} action={!isAllowed && button}>
      <Text as="p" weight="bold">
        {isAllowed ? `This flow may now visit ${name}.` : `Allow ${name} only if you know and trust it.`}
      </Text>
      {consequence(detail, isAllowed)}
    </Note>
  );
}
