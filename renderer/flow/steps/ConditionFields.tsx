import { Button, Text } from '@radix-ui/themes';
import { MousePointerClick } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Flow } from '../../../shared/flow';
import { columnsOf, givesRows } from '../../../shared/reading';
import { literal } from '../../../shared/template';
import { useEditor } from '../editor';
import type { ConditionDraft } from '../edits/conditions';
import { toWording } from '../edits/wording';
import { point } from './browser-edits';
import type { Scope } from './scope';
import { TemplateField, WordingField } from './TemplateField';

export const CONDITION_OPTIONS = [
  ['text', 'Some text on the page'],
  ['element', 'Something that I point at'],
  ['value', 'A value in a field or on the page'],
  ['list', 'A list with at least one row'],
] as const;

interface ConditionFieldsProps {
  flow: Flow;
  /** The place of the step that it belongs to. Pointing happens on the page as that step finds it. */
  at: number;
  scope: Scope;
  draft: ConditionDraft;
  onChange(draft: ConditionDraft): void;
}

export function ConditionFields({ flow, at, scope, draft, onChange }: ConditionFieldsProps): ReactNode {
  const editor = useEditor();
  const [pointing, setPointing] = useState(false);
  const { is, text, target } = draft;
  const columns =
    is === 'list' && draft.reading ? columnsOf(draft.reading).map(({ label, name }) => label || name) : [];
  const setText = (typed: string): void => onChange({ ...draft, text: typed });

  /** A list that the flow returns needs no pointing. */
  const known = flow.steps.flatMap((step) => (step.kind === 'read' && givesRows(step.reading) ? step : []));

  async function pointAtIt(): Promise<void> {
    setPointing(true);
    const afterStepId = flow.steps[at - 1]?.id ?? '';
    const pointed = await point(editor, afterStepId, is === 'text' ? 'value' : is);
    setPointing(false);
    if (!pointed) return;
    onChange({
      is,
      target: pointed.target,
      reading: pointed.reading,
      text: text || literal(pointed.text.slice(0, 500)),
    });
  }

  if (is === 'text') return <WordingField label="Text to look for" scope={scope} value={text} onChange={setText} />;
  return (
    <>
      <div className="row pointed">
        <Text as="div" size="2" className="grow" color={target ? undefined : 'gray'}>
          {target ? `“${toWording(target.label)}”` : 'A browser opens and goes to this place in the flow.'}
          {columns.length > 0 && (
            <Text as="div" size="1" color="gray" truncate>
              Its columns: {columns.join(', ')}
            </Text>
          )}
        </Text>
        <Button type="button" variant="soft" loading={pointing} onClick={pointAtIt}>
          <MousePointerClick />
          {target ? 'Point again' : 'Point at it'}
        </Button>
      </div>
      {is === 'list' &&
        !target &&
        known.map((step) => (
          <Button
            key={step.id}
            type="button"
            variant="soft"
            onClick={() => onChange({ ...draft, target: step.target, reading: step.reading })}
          >
            Use the list “{step.name}”
          </Button>
        ))}
      {is === 'value' && target && (
        <TemplateField
          label="Its value"
          scope={scope}
          seed={{ label: 'Expected value', description: `The value to expect in “${toWording(target.label)}”.` }}
          value={text}
          onChange={setText}
        />
      )}
    </>
  );
}
