import { DropdownMenu, IconButton } from '@radix-ui/themes';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Flow } from '../../../shared/flow';
import { sentenceText } from '../../../shared/sentences';
import { type Step, targetOf } from '../../../shared/steps';
import { useEditor } from '../editor';
import { deleteStep, markChanging, moveStep, switchStep } from '../edits/steps';
import { offerTestUpTo } from '../test/store';
import { pointAtResult, pointElsewhere, recordMore } from './browser-edits';
import { canChange } from './ChangeDialog';
import type { ConditionKind } from './ConditionDialogs';

export type DialogName = 'change' | 'onlyIf' | 'repeat' | 'note' | ConditionKind;

interface MenuProps {
  flow: Flow;
  step: Step;
  onOpen(dialog: DialogName): void;
}

function item(words: string, onSelect: () => unknown, disabled = false): ReactNode {
  return (
    <DropdownMenu.Item disabled={disabled} onSelect={onSelect}>
      {words}
    </DropdownMenu.Item>
  );
}

export function AddItems({ step, onOpen }: MenuProps): ReactNode {
  const editor = useEditor();
  return (
    <>
      {item('A check…', () => onOpen('expect'))}
      {item('A wait…', () => onOpen('until'))}
      {item('A stop with a message…', () => onOpen('stop'))}
      {item('A result that I point at', () => pointAtResult(editor, step.id))}
    </>
  );
}

function Items(props: MenuProps): ReactNode {
  const { flow, step, onOpen } = props;
  const editor = useEditor();
  const at = flow.steps.indexOf(step);
  return (
    <>
      {canChange(step) && item('Change…', () => onOpen('change'))}
      {targetOf(step) && item('Point at another element', () => pointElsewhere(editor, flow, step))}
      {at > 0 && item('Only if…', () => onOpen('onlyIf'))}
      {item(step.forEach ? 'Change the repeat…' : 'Repeat for each item…', () => onOpen('repeat'))}
      {item(step.note ? 'Change the note…' : 'Write a note…', () => onOpen('note'))}
      {(step.changes || step.kind === 'click' || step.kind === 'press') &&
        item(step.changes ? 'Mark as changing nothing' : 'Mark as changing something', () =>
          editor.change(markChanging(step.id, !step.changes)),
        )}
      <DropdownMenu.Separator />
      <DropdownMenu.Sub>
        <DropdownMenu.SubTrigger>Add after this</DropdownMenu.SubTrigger>
        <DropdownMenu.SubContent>
          <AddItems {...props} />
        </DropdownMenu.SubContent>
      </DropdownMenu.Sub>
      {item('Record more after this', () => recordMore(editor, step.id))}
      {item('Test up to here', () => offerTestUpTo(editor.id, step.id), step.off)}
      {at > 0 && (
        <>
          <DropdownMenu.Separator />
          {item('Move up', () => editor.change(moveStep(step.id, (from) => from - 1)), at === 1)}
          {item('Move down', () => editor.change(moveStep(step.id, (from) => from + 1)), step === flow.steps.at(-1))}
          {item(step.off ? 'Switch on' : 'Switch off', () => editor.change(switchStep(step.id, step.off === true)))}
          <DropdownMenu.Item color="red" onSelect={() => editor.change(deleteStep(step.id))}>
            Delete
          </DropdownMenu.Item>
        </>
      )}
    </>
  );
}

export function StepMenu(props: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>
        <IconButton
          data-menu-of={props.step.id}
          variant="ghost"
          color="gray"
          aria-label={`More for the step: ${sentenceText(props.step)}`}
        >
          <Ellipsis />
        </IconButton>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content side="left" align="start" variant="soft">
        <Items {...props} />
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
