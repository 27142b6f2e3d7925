import { CornerDownLeft } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { translateParts } from '../../shared/language/sentence-parts';
import type { SentencePart } from '../../shared/sentences';

export function Chip({ kind, children }: { kind: 'input' | 'result'; children: string }): ReactNode {
  return (
    <span className="chip" data-kind={kind}>
      {kind === 'result' && <CornerDownLeft />}
      {children}
    </span>
  );
}

/** Text in which a long address wraps between its parts, not inside a word. */
export function Wrapping({ children }: { children: string }): ReactNode {
  return children.split(/(?<=\w[/?&=#_])(?=\w)|(?<=[a-z])(?=\.[a-z])/i).map((piece, at) => (
    <Fragment key={at}>
      {at > 0 && <wbr />}
      {piece}
    </Fragment>
  ));
}

export function Sentence({ parts }: { parts: SentencePart[] }): ReactNode {
  return translateParts(parts).map((part, index) => {
    if ('text' in part) return <Wrapping key={index}>{part.text}</Wrapping>;
    const [kind, name] = 'input' in part ? (['input', part.input] as const) : (['result', part.result] as const);
    return (
      <Chip key={index} kind={kind}>
        {name}
      </Chip>
    );
  });
}
