import type { ReactNode } from 'react';
import type { Difference } from '../../../shared/differences';
import { translate } from '../../../shared/language/translate';

export function Differences({ differences }: { differences: Difference[] }): ReactNode {
  return (
    <ul className="differences">
      {differences.map(({ what, was, now }, at) => (
        <li key={at}>
          {translate(what)}
          {was && <del>{was}</del>}
          {now && <ins>{now}</ins>}
        </li>
      ))}
    </ul>
  );
}
