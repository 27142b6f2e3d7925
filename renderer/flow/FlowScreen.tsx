import { Button, Tabs } from '@radix-ui/themes';
import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { shortAddress } from '../../shared/address';
import { BatchTab } from '../batch/BatchTab';
import { sheetDrop } from '../batch/store';
import { CheckBar } from '../health/CheckBar';
import { HealthNotice } from '../health/HealthNotice';
import { RunList } from '../history/RunList';
import { on } from '../host';
import { ProblemNote } from '../parts/Notes';
import { Page } from '../parts/Page';
import { ScheduleNotice, ScheduleTab } from '../schedules/ScheduleTab';
import { type FlowTab, go, openFlow } from '../shell/navigation';
import { attempt } from '../shell/toasts';
import { EditBar } from './EditBar';
import { EditorContext, editorFor } from './editor';
import { ApprovalSwitch } from './publish/ApprovalSwitch';
import { PublishSwitch } from './publish/PublishSwitch';
import { RecordingNotices } from './RecordingNotices';
import { ReviewTab } from './review/ReviewTab';
import { TestTab } from './test/TestTab';
import { VersionsTab } from './versions/VersionsTab';

export function FlowScreen({ flowId, tab }: { flowId: string; tab: FlowTab }): ReactNode {
  const editor = editorFor(flowId);
  const detail = useStore(editor.store, (state) => state.detail);
  const problem = useStore(editor.store, (state) => state.problem);

  useEffect(() => {
    void editor.refresh();
    const stopListening = on('flowsChanged', () => editor.refresh());
    return () => {
      stopListening();
      void editor.save();
    };
  }, [editor]);

  if (!detail) {
    const back = <Button onClick={() => go({ screen: 'library' })}>Back to the library</Button>;
    return (
      problem && (
        <Page title="This flow cannot be opened" actions={back}>
          <ProblemNote problem={problem} />
        </Page>
      )
    );
  }

  const actions = <PublishSwitch flow={detail} isOwnScreen />;
  const tabs = (
    <div className="flow-tabs">
      <Tabs.List aria-label="This flow">
        <Tabs.Trigger value="review">Review</Tabs.Trigger>
        <Tabs.Trigger value="test">Test</Tabs.Trigger>
        <Tabs.Trigger value="batch">Spreadsheet</Tabs.Trigger>
        <Tabs.Trigger value="schedule">Schedule</Tabs.Trigger>
        <Tabs.Trigger value="history">History</Tabs.Trigger>
        <Tabs.Trigger value="versions">Versions</Tabs.Trigger>
      </Tabs.List>
      <EditBar editing={tab === 'review' || tab === 'versions'} />
    </div>
  );
  // The version being served may write where the edited one does not.
  const mayChange = !detail.readOnly || (detail.hasUnpublishedChanges && !detail.approval);
  const served = detail.hasUnpublishedChanges ? 'AI apps get the version from before your edits' : 'AI apps can use it';
  const lead = `${shortAddress(detail.site)} · ${detail.published ? served : 'Not published'}`;
  return (
    <EditorContext value={editor}>
      <Tabs.Root
        className="page"
        value={tab}
        onValueChange={(next) => openFlow(flowId, next as FlowTab)}
        {...sheetDrop(flowId)}
      >
        <Page title={detail.title} lead={lead} actions={actions} bar={tabs} view={tab}>
          {problem && <ProblemNote problem={problem} />}
          {(tab === 'review' || tab === 'history') && <HealthNotice detail={detail} />}
          {tab === 'review' && <ScheduleNotice flowId={flowId} />}
          {(tab === 'review' || tab === 'test') && <RecordingNotices flow={detail.flow} />}
          {detail.published && mayChange && tab !== 'versions' && tab !== 'batch' && (
            <ApprovalSwitch
              on={detail.approval}
              onChange={(approval) => attempt('setApproval', { id: flowId, approval })}
            />
          )}
          <Tabs.Content value="review" tabIndex={-1}>
            <ReviewTab detail={detail} />
          </Tabs.Content>
          <Tabs.Content value="test" tabIndex={-1}>
            <TestTab detail={detail} />
          </Tabs.Content>
          <Tabs.Content value="batch" tabIndex={-1} className="stack">
            <BatchTab detail={detail} />
          </Tabs.Content>
          <Tabs.Content value="schedule" tabIndex={-1}>
            <ScheduleTab detail={detail} />
          </Tabs.Content>
          <Tabs.Content value="history" tabIndex={-1} className="stack">
            <CheckBar flowId={flowId} />
            <RunList flowId={flowId}>
              <Button size="3" onClick={() => openFlow(flowId, 'test')}>
                Test this flow
              </Button>
            </RunList>
          </Tabs.Content>
          <Tabs.Content value="versions" tabIndex={-1}>
            <VersionsTab detail={detail} />
          </Tabs.Content>
        </Page>
      </Tabs.Root>
    </EditorContext>
  );
}
