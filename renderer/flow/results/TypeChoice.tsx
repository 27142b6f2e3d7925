import type { ReactNode } from 'react';
import { translate } from '../../../shared/language/translate';
import { nameToWords } from '../../../shared/names';
import { type TypeChoice as Choice, typeChoices, typeWords } from '../../../shared/type-choices';
import type { ValueType } from '../../../shared/value-types';
import { ChoiceField } from '../../parts/Choice';
import type { FieldLook } from '../../parts/Field';

interface TypeChoiceProps extends FieldLook {
  /** One of its values, as the page writes it. */
  sample?: string;
  type?: ValueType;
  language: string;
  onChange(type: ValueType | undefined): void;
}

const NUMBERS: Choice[] = (['.', ','] as const).map((decimal) => {
  const type = { is: 'number', decimal } as const;
  return { words: typeWords(type), type };
});

/** Offers the types that the sample fits. Where it says nothing, numbers are offered too. */
export function TypeChoice({ sample = '', type, language, onChange, ...look }: TypeChoiceProps): ReactNode {
  const choices = typeChoices(sample, type, language);
  if (!/[\p{L}\d]/u.test(sample)) choices.push(...NUMBERS.filter(({ words }) => words !== typeWords(type)));
  return (
    <ChoiceField
      {...look}
      options={choices.map(({ words }) => [words, words])}
      value={typeWords(type)}
      brief={translate(nameToWords(type?.is ?? 'text'))}
      onChange={(chosen) => onChange(choices.find(({ words }) => words === chosen)?.type)}
    />
  );
}
