import { Badge, DropdownMenu, IconButton, Text } from '@radix-ui/themes';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { shortAddress } from '../../shared/address';
import { outcomeOf } from '../../shared/run';
import type { FlowSummary } from '../../shared/views';
import { useAsks } from '../asks/store';
import { sheetDrop } from '../batch/store';
import { ExportDialog } from '../export/ExportDialog';
import { PublishSwitch } from '../flow/publish/PublishSwitch';
import { HealthBadge } from '../health/HealthBadge';
import { checkNow } from '../health/store';
import { whenText } from '../parts/format';
import { Status } from '../parts/Status';
import { openFlow } from '../shell/navigation';
import { RenameDialog } from './RenameDialog';
import { deleteFlow, duplicateFlow } from './store';

export function FlowRow({ flow }: { flow: FlowSummary }): ReactNode {
  const { id, title, lastRun } = flow;
  const [dialog, setDialog] = useState<'rename' | 'export'>();
  const isWaiting = useAsks(({ asks }) => asks.some(({ flowId }) => flowId === id));
  const menuButton = useRef<HTMLButtonElement>(null);

  function closeDialog(): void {
    setDialog(undefined);
    requestAnimationFrame(() => menuButton.current?.focus());
  }

  return (
    <li className="flow-row" aria-label={title} {...sheetDrop(id)}>
      <div className="grow">
        <button type="button" className="flow-link clip" onClick={() => openFlow(id)}>
          {title}
        </button>
        <Text as="p" size="2" color="gray" truncate>
          {flow.description}
        </Text>
        <div className="flow-facts">
          <Text size="1" color="gray" truncate>
            {shortAddress(flow.site)} · <span className="mono">{flow.name}</span>
          </Text>
          <HealthBadge health={flow.health} />
          {!flow.readOnly && <Badge color="amber">Changes something</Badge>}
          {flow.published && flow.hasUnpublishedChanges && <Badge>Unpublished changes</Badge>}
        </div>
      </div>
      <div className="flow-outcome">
        {isWaiting ? <Status of="waiting" word="Needs you" /> : lastRun && <Status of={outcomeOf(lastRun)} />}
        <Text as="div" size="1" color="gray">
          {lastRun ? whenText(lastRun.startedAt) : 'Not run yet'}
        </Text>
      </div>
      <PublishSwitch flow={flow} label={`Publish ${title}`} />
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>
          <IconButton ref={menuButton} variant="ghost" color="gray" aria-label={`More for ${title}`}>
            <Ellipsis />
          </IconButton>
        </DropdownMenu.Trigger>
        <DropdownMenu.Content align="end" variant="soft">
          <DropdownMenu.Item onSelect={() => openFlow(id, 'test')}>Test</DropdownMenu.Item>
          <DropdownMenu.Item onSelect={() => openFlow(id, 'batch')}>Run for every row…</DropdownMenu.Item>
          {flow.checks && <DropdownMenu.Item onSelect={() => checkNow(flow)}>Check now</DropdownMenu.Item>}
          <DropdownMenu.Item onSelect={() => setDialog('rename')}>Rename…</DropdownMenu.Item>
          <DropdownMenu.Item onSelect={() => duplicateFlow(flow)}>Duplicate</DropdownMenu.Item>
          <DropdownMenu.Item onSelect={() => setDialog('export')}>Export…</DropdownMenu.Item>
          <DropdownMenu.Separator />
          <DropdownMenu.Item color="red" onSelect={() => deleteFlow(flow)}>
            Delete
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Root>
      {dialog === 'rename' && <RenameDialog flow={flow} onClose={closeDialog} />}
      {dialog === 'export' && <ExportDialog flow={flow} onClose={closeDialog} />}
    </li>
  );
}
