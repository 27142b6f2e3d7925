import { Badge, Text } from '@radix-ui/themes';
import {
  AppWindow,
  ArrowDownUp,
  CalendarDays,
  CircleCheck,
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
  Repeat,
  RotateCcw,
  Split,
  SquareCheck,
  StickyNote,
  Table2,
  TextCursorInput,
  Upload,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Input } from '../../shared/inputs';
import { conditionParts, sentenceParts } from '../../shared/sentences';
import type { Step } from '../../shared/steps';
import { soleInput } from '../../shared/template';
import { pictureUrl } from '../host';
import { Picture } from './Picture';
import type { RowProps } from './reorder';
import { Chip, Sentence } from './Sentence';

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

export function StepSentence({ step, inputs }: { step: Step; inputs: Input[] }): ReactNode {
  return <Sentence parts={sentenceParts(step, inputs)} />;
}

function Aside({ icon, children }: { icon: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Text as="p" size="1" color="gray" className="step-aside">
      {icon}
      <span className="grow">{children}</span>
    </Text>
  );
}

/** When a step is skipped, and the user's note. */
function Asides({ step: { onlyIf, serves = '', note }, inputs }: { step: Step; inputs: Input[] }): ReactNode {
  const served = inputs.find(
    ({ name, optional, fixed }) => name === soleInput(serves) && optional && fixed === undefined,
  );
  return (
    <>
      {onlyIf && (
        <Aside icon={<Split />}>
          Only if <Sentence parts={conditionParts(onlyIf, inputs)} />
        </Aside>
      )}
      {served && (
        <Aside icon={<Split />}>
          Skipped when <Chip kind="input">{served.name}</Chip> is left out
        </Aside>
      )}
      {note && <Aside icon={<StickyNote />}>{note}</Aside>}
    </>
  );
}

interface StepListProps {
  steps: Step[];
  signInSteps: Step[];
  inputs: Input[];
  thumbnails: Record<string, string>;
  /** For a list that can be reordered, whose steps are numbered too. */
  grip?(step: Step): ReactNode;
  row?(step: Step): RowProps;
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

export function StepList(props: StepListProps): ReactNode {
  const { steps, signInSteps, inputs, thumbnails, grip, row, action, below } = props;

  function line(step: Step, ofTask: boolean): ReactNode {
    const Icon = KIND_ICONS[step.kind];
    const thumbnail = ofTask ? thumbnails[step.id] : undefined;
    const at = steps.indexOf(step);
    return (
      <li key={step.id} className="step" data-off={step.off} data-repeated={step.forEach} {...(ofTask && row?.(step))}>
        {step.forEach && step.forEach !== steps[at - 1]?.forEach && (
          <Text as="p" size="2" weight="medium" className="step-repeat">
            <Repeat />
            <span>
              For each item of <Chip kind="input">{step.forEach}</Chip>
            </span>
          </Text>
        )}
        <div className="row step-line">
          {ofTask && grip && (
            <div className="step-number">
              <span>{at + 1}</span>
              {grip(step)}
            </div>
          )}
          {thumbnail ? (
            <Picture minor className="thumbnail" src={pictureUrl(thumbnail)} label="Picture of this step" />
          ) : (
            <div className="thumbnail">
              <Icon />
            </div>
          )}
          <div className="grow">
            <Text as="div" size="2" className="sentence">
              <span className="step-words">
                <StepSentence step={step} inputs={inputs} />
              </span>{' '}
              {step.off && <Badge color="gray">Switched off</Badge>}
              {ofTask && step.changes && !step.off && <Badge color="amber">Changes something</Badge>}
            </Text>
            <Asides step={step} inputs={inputs} />
          </div>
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
