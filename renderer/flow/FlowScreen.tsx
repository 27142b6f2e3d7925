import { Button, Switch, Tabs, Text } from '@radix-ui/themes';
import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { shortAddress } from '../../shared/address';
import { RunList } from '../history/RunList';
import { on } from '../host';
import { ProblemNote } from '../parts/Notes';
import { Page } from '../parts/Page';
import { type FlowTab, go, openFlow } from '../shell/navigation';
import { EditorContext, editorFor, useEditorState } from './editor';
import { publishChanges, setPublished } from './publishing';
import { RecordingNotices } from './RecordingNotices';
import { ReviewTab } from './review/ReviewTab';
import { TestTab } from './test/TestTab';

function SaveState(): ReactNode {
  const refused = useEditorState((state) => state.problem !== undefined || Object.keys(state.faults).length > 0);
  const waiting = useEditorState((state) => Object.keys(state.edits).length > 0);
  return (
    <Text size="1" color={refused ? 'red' : 'gray'} className="save-state" role="status">
      {refused ? 'An edit is not saved' : waiting ? 'Saving…' : 'All edits saved'}
    </Text>
  );
}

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

  const actions = (
    <>
      {detail.hasUnpublishedChanges && (
        <Button variant="soft" onClick={() => publishChanges(editor)}>
          Publish changes
        </Button>
      )}
      <Text as="label" size="2" weight="medium" className="publish boxed">
        <Switch checked={detail.published} onCheckedChange={(published) => setPublished(editor, published)} />
        Publish
      </Text>
    </>
  );
  const tabs = (
    <div className="flow-tabs">
      <Tabs.List aria-label="This flow">
        <Tabs.Trigger value="review">Review</Tabs.Trigger>
        <Tabs.Trigger value="test">Test</Tabs.Trigger>
        <Tabs.Trigger value="history">History</Tabs.Trigger>
      </Tabs.List>
      <SaveState />
    </div>
  );
  const served = detail.hasUnpublishedChanges ? 'AI apps get the version from before your edits' : 'AI apps can use it';
  const lead = `${shortAddress(detail.site)} · ${detail.published ? served : 'Not published'}`;
  return (
    <EditorContext value={editor}>
      <Tabs.Root className="page" value={tab} onValueChange={(next) => openFlow(flowId, next as FlowTab)}>
        <Page title={detail.title} lead={lead} actions={actions} bar={tabs} view={tab}>
          {problem && <ProblemNote problem={problem} />}
          {tab !== 'history' && <RecordingNotices flow={detail.flow} />}
          <Tabs.Content value="review" tabIndex={-1}>
            <ReviewTab detail={detail} />
          </Tabs.Content>
          <Tabs.Content value="test" tabIndex={-1}>
            <TestTab detail={detail} />
          </Tabs.Content>
          <Tabs.Content value="history" tabIndex={-1} className="stack">
            <RunList flowId={flowId}>
              <Button size="3" onClick={() => openFlow(flowId, 'test')}>
                Test this flow
              </Button>
            </RunList>
          </Tabs.Content>
        </Page>
      </Tabs.Root>
    </EditorContext>
  );
}
