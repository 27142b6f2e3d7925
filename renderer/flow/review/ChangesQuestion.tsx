import { RadioCards, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { type Flow, isReadOnly } from '../../../shared/flow';
import { listed } from '../../../shared/language/translate';
import { Section } from '../../parts/Page';
import { useEditor } from '../editor';
import { setReadOnly } from '../edits/change';

/** Which steps the answer applies to, and how to correct that. */
function finding(flow: Flow): string {
  const numbers = flow.steps.flatMap((step, index) => (step.changes && !step.off ? String(index + 1) : []));
  if (numbers.length === 0) {
    return isReadOnly(flow)
      ? 'No step was seen to change anything.'
      : 'No step was seen to change anything, so every click and key counts as a change. To name the right step, open its menu and choose “Mark as changing something”.';
  }
  const isOne = numbers.length === 1;
  const named = `${isOne ? 'Step' : 'Steps'} ${listed(numbers, 'en-GB')}`;
  return isReadOnly(flow)
    ? `${named} seemed to change something. With this answer, nobody is asked before the flow runs.`
    : `${named} ${isOne ? 'changes' : 'change'} something. If that is wrong, correct it in the step’s menu.`;
}

export function ChangesQuestion({ flow }: { flow: Flow }): ReactNode {
  const editor = useEditor();
  const question = 'Does this flow change anything on the site?';
  const answer = (value: string, title: string, text: string): ReactNode => (
    <RadioCards.Item value={value} className="answer">
      <Text weight="medium">{title}</Text>
      <Text size="1" color="gray">
        {text}
      </Text>
    </RadioCards.Item>
  );
  return (
    <Section title={question} lead="AI apps are told. ShowOnce never retries a step that changes something.">
      <RadioCards.Root
        aria-label={question}
        columns="2"
        gap="3"
        value={isReadOnly(flow) ? 'no' : 'yes'}
        onValueChange={(value) => editor.change(setReadOnly(value === 'no'))}
      >
        {answer('no', 'No, it only looks', 'It searches or reads.')}
        {answer('yes', 'Yes, it makes changes', 'It saves, sends, orders or deletes.')}
      </RadioCards.Root>
      <Text as="p" size="2" color="gray" mt="2">
        {finding(flow)}
      </Text>
    </Section>
  );
}
