import { Badge, Text } from '@radix-ui/themes';
import {
  AppWindow,
  ArrowDownUp,
  CalendarDays,
  CircleCheck,
  CornerDownLeft,
  Globe,
  Hourglass,
  Keyboard,
  KeyRound,
  ListChecks,
  type LucideIcon,
  MousePointer2,
  MousePointerClick,
  Move,
  OctagonX,
  RotateCcw,
  SquareCheck,
  Table2,
  TextCursorInput,
  Upload,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Input } from '../../shared/inputs';
import { sentenceParts } from '../../shared/sentences';
import type { Step } from '../../shared/steps';
import { pictureUrl } from '../host';
import { Picture } from './Picture';

const KIND_ICONS: Record<Step['kind'], LucideIcon> = {
  open: Globe,
  history: RotateCcw,
  tab: AppWindow,
  click: MousePointerClick,
  type: TextCursorInput,
  secret: KeyRound,
  press: Keyboard,
  choose: ListChecks,
  pick: ListChecks,
  date: CalendarDays,
  hover: MousePointer2,
  drag: Move,
  upload: Upload,
  check: SquareCheck,
  scroll: ArrowDownUp,
  wait: Hourglass,
  read: Table2,
  expect: CircleCheck,
  until: Hourglass,
  stop: OctagonX,
};

export function Chip({ kind, children }: { kind: 'input' | 'result'; children: string }): ReactNode {
  return (
    <span className="chip" data-kind={kind}>
      {kind === 'result' && <CornerDownLeft />}
      {children}
    </span>
  );
}

function Sentence({ step, inputs }: { step: Step; inputs: Input[] }): ReactNode {
  return sentenceParts(step, inputs).map((part, index) => {
    if ('text' in part) return part.text;
    const [kind, name] = 'input' in part ? (['input', part.input] as const) : (['result', part.result] as const);
    return (
      <Chip key={index} kind={kind}>
        {name}
      </Chip>
    );
  });
}

interface StepListProps {
  steps: Step[];
  signInSteps: Step[];
  inputs: Input[];
  thumbnails: Record<string, string>;
  /** Shown at the end of a task step's line. */
  action?(step: Step): ReactNode;
  /** Shown under a task step. */
  below?(step: Step): ReactNode;
}

/** Neighbouring steps that were done on the same page. A step with no title stays with the one before it. */
function groupByPage(steps: Step[]): { id: string; title?: string; steps: Step[] }[] {
  const groups: ReturnType<typeof groupByPage> = [];
  for (const step of steps) {
    const last = groups.at(-1);
    if (last && (!step.pageTitle || !last.title || step.pageTitle === last.title)) {
      last.title ||= step.pageTitle;
      last.steps.push(step);
    } else groups.push({ id: step.id, title: step.pageTitle, steps: [step] });
  }
  return groups;
}

export function StepList({ steps, signInSteps, inputs, thumbnails, action, below }: StepListProps): ReactNode {
  function line(step: Step, ofTask: boolean): ReactNode {
    const Icon = KIND_ICONS[step.kind];
    const thumbnail = ofTask ? thumbnails[step.id] : undefined;
    return (
      <li key={step.id} className="step">
        <div className="row">
          {thumbnail ? (
            <Picture minor className="thumbnail" src={pictureUrl(thumbnail)} label="Picture of this step" />
          ) : (
            <div className="thumbnail">
              <Icon />
            </div>
          )}
          <Text as="div" size="2" className="grow sentence">
            <Sentence step={step} inputs={inputs} />{' '}
            {ofTask && step.changes && <Badge color="amber">Changes something</Badge>}
          </Text>
          {ofTask && action?.(step)}
        </div>
        {ofTask && below?.(step)}
      </li>
    );
  }

  return (
    <div className="stack">
      {groupByPage(steps).map((group) => (
        <div key={group.id} className="panel">
          <div className="panel-caption">
            <AppWindow />
            <span className="clip">{group.title || 'Page'}</span>
          </div>
          <ol aria-label={`Steps on ${group.title || 'the page'}`}>{group.steps.map((step) => line(step, true))}</ol>
        </div>
      ))}
      {signInSteps.length > 0 && (
        <div className="panel sign-in">
          <div className="panel-caption">
            <KeyRound />
            <span>
              Signing in <span className="quiet">· skipped while you are still signed in</span>
            </span>
          </div>
          <ol aria-label="Sign-in steps">{signInSteps.map((step) => line(step, false))}</ol>
        </div>
      )}
    </div>
  );
}
