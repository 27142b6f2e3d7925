import { Button, CheckboxGroup, Dialog, Flex, RadioCards, Text } from '@radix-ui/themes';
import { type ReactNode, useEffect, useState } from 'react';
import type { ExportedServer, ExportedTest, ExportFormat } from '../../shared/operations/exports';
import type { Problem, Result } from '../../shared/problem';
import type { FlowSummary } from '../../shared/views';
import { call } from '../host';
import { useLibrary } from '../library/store';
import { Details, ProblemNote } from '../parts/Notes';
import { toast } from '../shell/toasts';
import { ServerSaved, TestFacts } from './ExportFacts';

const CHOICES: [ExportFormat, title: string, text: string][] = [
  ['flow', 'Share as one file', 'For someone else who has ShowOnce. They import it and use their own sign-in.'],
  ['playwright-test', 'A test for developers', 'A Playwright test that does these steps and checks that they work.'],
  ['mcp-server', 'A tool that runs without ShowOnce', 'A folder with an MCP server, for another computer or a server.'],
];

export function ExportDialog({ flow, onClose }: { flow: FlowSummary; onClose(): void }): ReactNode {
  const { id, title } = flow;
  const others = useLibrary(({ flows }) => flows).filter((other) => other.id !== id);
  const [format, setFormat] = useState<ExportFormat>('flow');
  const [alsoIds, setAlsoIds] = useState<string[]>([]);
  const [test, setTest] = useState<ExportedTest>();
  const [server, setServer] = useState<ExportedServer>();
  const [problem, setProblem] = useState<Problem>();
  const [isSaving, setSaving] = useState(false);

  useEffect(() => {
    if (format !== 'playwright-test') return;
    void call('exportTest', { id }).then((result) => (result.ok ? setTest(result.value) : setProblem(result.problem)));
  }, [format, id]);

  async function save(): Promise<void> {
    setSaving(true);
    setProblem(undefined);
    const result: Result<ExportedServer | string | null> = await (format === 'mcp-server'
      ? call('exportServerFolder', { ids: [id, ...alsoIds] })
      : call(format === 'flow' ? 'exportFlowFile' : 'exportTestFile', { id }));
    setSaving(false);
    if (!result.ok) return setProblem(result.problem);
    if (!result.value) return;
    if (typeof result.value !== 'string') return setServer(result.value);
    toast(`Exported “${title}”. The file holds no passwords.`);
    onClose();
  }

  const choices = (
    <>
      <RadioCards.Root
        aria-label="What to export"
        columns="1"
        gap="2"
        value={format}
        onValueChange={(chosen) => {
          setFormat(chosen as ExportFormat);
          setProblem(undefined);
        }}
      >
        {CHOICES.map(([value, name, text]) => (
          <RadioCards.Item key={value} value={value} className="answer">
            <Text weight="medium">{name}</Text>
            <Text size="1" color="gray">
              {text}
            </Text>
          </RadioCards.Item>
        ))}
      </RadioCards.Root>
      {format === 'playwright-test' && test && <TestFacts test={test} />}
      {format === 'mcp-server' && others.length > 0 && (
        <Details label="Add other flows to it">
          <CheckboxGroup.Root aria-label="Other flows" value={alsoIds} onValueChange={setAlsoIds}>
            {others.map((other) => (
              <CheckboxGroup.Item key={other.id} value={other.id}>
                {other.title}
              </CheckboxGroup.Item>
            ))}
          </CheckboxGroup.Root>
        </Details>
      )}
      {problem && <ProblemNote problem={problem} />}
    </>
  );

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Content maxWidth="540px">
        <Dialog.Title>{`Export “${title}”`}</Dialog.Title>
        <Dialog.Description size="2" color="gray" mb="4">
          Passwords are never exported. Your user name and the example values are.
        </Dialog.Description>
        <div className="stack">{server ? <ServerSaved server={server} /> : choices}</div>
        <Flex gap="3" mt="5" justify="end">
          {!server && (
            <Button variant="soft" color="gray" onClick={onClose}>
              Cancel
            </Button>
          )}
          <Button loading={isSaving} onClick={server ? onClose : save}>
            {server ? 'Close' : format === 'mcp-server' ? 'Choose a folder…' : 'Save…'}
          </Button>
        </Flex>
      </Dialog.Content>
    </Dialog.Root>
  );
}
