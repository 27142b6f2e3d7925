import { Button, Dialog, Flex, Text } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { translate } from '../../../shared/language/translate';
import type { PublishWarning } from '../../../shared/publish-warnings';
import type { ToolPreview } from '../../../shared/views';
import { useLibrary } from '../../library/store';
import { count } from '../../parts/format';
import { Details, Note } from '../../parts/Notes';
import { SCROLLS } from '../../parts/scrolling';
import { type FlowTab, openFlow } from '../../shell/navigation';
import { attempt, toast } from '../../shell/toasts';
import { Differences } from '../versions/Differences';
import { ApprovalSwitch } from './ApprovalSwitch';
import { ToolCard } from './ToolCard';

const WARNINGS: Record<PublishWarning['about'], { title: string; cure?: [label: string, tab: FlowTab] }> = {
  steps: { title: 'It may do the wrong thing without failing', cure: ['See the steps', 'review'] },
  callers: { title: 'This may break what already uses the tool' },
  testing: { title: 'It may not work', cure: ['Test it', 'test'] },
  description: { title: 'AI apps may not know when or how to use it', cure: ['Describe it', 'review'] },
};

interface PublishDialogProps {
  flowId: string;
  preview: ToolPreview;
  onClose(): void;
}

export function PublishDialog({ flowId, preview, onClose }: PublishDialogProps): ReactNode {
  const { tool, warnings, differences = [] } = preview;
  const asksNow = useLibrary(({ flows }) => flows.find(({ id }) => id === flowId)?.approval ?? true);
  const [approval, setApproval] = useState<boolean>();

  async function publish(): Promise<void> {
    if (!(await attempt('publishFlow', { id: flowId, approval })).ok) return;
    onClose();
    if (differences.length > 0) toast('Published. AI apps now get this version.');
  }

  function warning({ about, faults }: PublishWarning): ReactNode {
    const { title, cure } = WARNINGS[about];
    const action = cure && (
      <Button
        size="1"
        variant="soft"
        color="amber"
        onClick={() => {
          onClose();
          openFlow(flowId, cure[1]);
        }}
      >
        {cure[0]}
      </Button>
    );
    return (
      <Note key={about} tone="amber" action={action}>
        <strong>{title}</strong>
        <ul className={faults.length > 1 ? 'bullets' : undefined}>
          {faults.map((fault) => (
            <li key={fault}>{translate(fault)}</li>
          ))}
        </ul>
      </Note>
    );
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Content maxWidth="640px" className="tall-dialog">
        <Dialog.Title size="4" mb="1">
          {differences.length > 0 ? 'Publish your changes?' : 'Publish this tool?'}
        </Dialog.Title>
        <Dialog.Description size="2" color="gray" mb="4">
          Every AI app that is connected to ShowOnce will be able to run it.
        </Dialog.Description>
        <div className="stack dialog-body" tabIndex={-1}>
          {warnings.map(warning)}
          {!tool.annotations?.readOnlyHint && <ApprovalSwitch on={approval ?? asksNow} onChange={setApproval} />}
          {differences.length > 0 && (
            <Details label={`${count(differences.length, 'change')} since you last published`}>
              <Differences differences={differences} />
            </Details>
          )}
          <Text size="2" weight="bold">
            What AI apps will see
          </Text>
          <ToolCard tool={tool} />
          <Details>
            <pre className="code" {...SCROLLS}>
              {JSON.stringify(tool, null, 2)}
            </pre>
          </Details>
        </div>
        <Flex gap="3" mt="4" justify="end">
          <Button variant="soft" color="gray" onClick={onClose}>
            Cancel
          </Button>
          <Button autoFocus onClick={publish}>
            {warnings.length > 0 ? 'Publish anyway' : 'Publish'}
          </Button>
        </Flex>
      </Dialog.Content>
    </Dialog.Root>
  );
}
