import { createElement, Fragment, type ReactNode } from 'react';
import { current, filled } from '../../shared/language/translate';

/** The build puts this call in place of a sentence in JSX, whose holes may be elements. */
export function sayNodes(english: string, chinese: string, values: ReactNode[]): ReactNode {
  const pieces = filled(current.language === 'en' ? english : chinese, values);
  return pieces.every((piece) => typeof piece === 'string')
    ? pieces.join('')
    : createElement(Fragment, null, ...pieces);
}
