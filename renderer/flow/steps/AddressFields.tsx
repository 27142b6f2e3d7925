import { Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { nameToWords } from '../../../shared/names';
import { soleInput } from '../../../shared/template';
import { Rule } from '../../parts/Choice';
import { addressParts } from '../edits/address';
import { exampleOf } from '../edits/inputs';
import { toWording } from '../edits/wording';
import type { Scope } from './scope';
import { sourceOptions, templateFrom, WordingField } from './TemplateField';

export function AddressFields(props: { scope: Scope; value: string; onChange(url: string): void }): ReactNode {
  const { scope, value: url, onChange } = props;
  const parts = addressParts(url);
  return (
    <>
      <WordingField {...props} label="Address" />
      {parts.length > 0 && (
        <Text as="p" size="2" weight="medium">
          Its parts
        </Text>
      )}
      {parts.map(({ label, value, replace }, at) => {
        const isWhole = soleInput(value) !== undefined;
        const shown = isWhole ? exampleOf(value, scope.inputs) : toWording(value);
        const seed = { label: nameToWords(label), description: `The part of the address after “${label}”.` };
        return (
          <div key={at} className="address-part">
            <Text size="2" truncate>
              {label !== 'page' && <span className="quiet">{label} · </span>}
              {shown || '(empty)'}
            </Text>
            <Rule
              hideLabel
              label={`The part “${shown || label}”`}
              options={sourceOptions('Always the same', scope, value)}
              value={isWhole ? value : 'fixed'}
              onChange={(source) => onChange(replace(templateFrom(source, { scope, value, seed })))}
            />
          </div>
        );
      })}
    </>
  );
}
