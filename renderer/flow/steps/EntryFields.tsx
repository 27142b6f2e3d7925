/** Which entry of a list a step acts on. */
import type { ReactNode } from 'react';
import { quoteList } from '../../../shared/inputs';
import type { Held, Target } from '../../../shared/target';
import { literal } from '../../../shared/template';
import { ChoiceField, Rule } from '../../parts/Choice';
import { entryText, heldOf, withEntry, withHolding } from '../edits/targets';
import type { Scope } from './scope';
import { TemplateField } from './TemplateField';

export const ENTRY_OPTIONS = [
  ['recorded', 'The one that I picked'],
  ['only', 'The only one'],
  ['first', 'The first one'],
] as const;

interface EntryProps {
  target: Target;
  onChange(target: Target): void;
}

/** The parts of a card, and columns without a heading, have no names that people know. */
function placeWords({ parts }: Held, { fingerprint }: Target): string {
  if (!parts) return 'In its name';
  const areHeadings = fingerprint.column !== undefined && !parts.some((part) => part.startsWith('['));
  return areHeadings ? `In the column ${quoteList(parts, 3, 30)}` : 'Where it stood when I recorded';
}

/** Where in the entry the value must stand. */
export function HeldRule({ target, onChange }: EntryProps): ReactNode {
  const { holds, place, entry, fingerprint } = target;
  const held = heldOf(target);
  if (!holds || place || !held || !(held.parts || (held.in === 'name' && fingerprint.row))) return null;
  return (
    <Rule
      label="Where?"
      options={[
        ['recorded', placeWords(held, target)],
        ['anywhere', 'Anywhere in the entry'],
      ]}
      value={entry?.held ? 'anywhere' : 'recorded'}
      onChange={(where) => onChange(withHolding(target, holds.text, where === 'recorded'))}
    />
  );
}

export function EntryFields({ scope, target, onChange }: EntryProps & { scope: Scope }): ReactNode {
  return (
    <>
      <ChoiceField
        label="Which entry of the list"
        options={[...ENTRY_OPTIONS, ['holding', 'The one that contains…']]}
        value={target.place ?? (target.holds ? 'holding' : 'recorded')}
        onChange={(which) =>
          onChange(
            withEntry(target, which === 'holding' ? { holding: literal(entryText(target)) } : which, scope.inputs),
          )
        }
      />
      {target.holds && !target.place && (
        <TemplateField
          label="What it contains"
          scope={scope}
          seed={{ label: 'Entry', description: 'Text that the wanted entry of the list contains.' }}
          value={target.holds.text}
          onChange={(holding) => onChange(withEntry(target, { holding }, scope.inputs))}
        />
      )}
      <HeldRule target={target} onChange={onChange} />
    </>
  );
}
