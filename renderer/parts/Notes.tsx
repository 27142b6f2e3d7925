import { Text } from '@radix-ui/themes';
import { ChevronRight, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { translateProblem } from '../../shared/language/problems';
import { translate } from '../../shared/language/translate';
import type { Problem } from '../../shared/problem';
import { SCROLLS } from './scrolling';

const ICONS = { red: TriangleAlert, amber: TriangleAlert, green: CircleCheck, gray: Info };

interface NoteProps {
  tone: keyof typeof ICONS;
  action?: ReactNode;
  children: ReactNode;
}

export function Note({ tone, action, children }: NoteProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="note" data-tone={tone} role={tone === 'red' ? 'alert' : 'status'}>
      <Icon />
      <Text as="div" size="2" className="grow">
        {children}
      </Text>
      {action}
    </div>
  );
}

/** Folds away what most people never need. */
export function Details({ label = 'Details', children }: { label?: string; children: ReactNode }): ReactNode {
  return (
    <details className="details">
      <summary>
        <ChevronRight />
        {label}
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}

interface ProblemNoteProps {
  problem: Problem;
  tone?: 'red' | 'amber';
  action?: ReactNode;
}

export function ProblemNote({ problem, tone = 'red', action }: ProblemNoteProps): ReactNode {
  return (
    <Note tone={tone} action={action}>
      <Text as="p" weight="medium">
        {translateProblem(problem).message}
      </Text>
      <Advice problem={problem} />
    </Note>
  );
}

/** What to do about a problem, with the technical text folded away. */
export function Advice({ problem }: { problem: Problem }): ReactNode {
  return (
    <>
      {problem.advice && <Text as="p">{translate(problem.advice)}</Text>}
      {problem.details && (
        <Details>
          <pre className="code" {...SCROLLS}>
            {problem.details}
          </pre>
        </Details>
      )}
    </>
  );
}
