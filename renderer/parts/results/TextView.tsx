import { type ReactNode, useState } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { SCROLLS } from '../scrolling';
import { Pager } from './Pager';

/** How much is drawn at a time, so that a large result never freezes the window. */
const CHARS_AT_ONCE = 20_000;

/** A site's text must not make the window load or open anything. */
const INERT: Components = {
  a: ({ children }) => <span className="inert-link">{children}</span>,
  img: ({ alt }) => alt,
};

export function TextView({ text, markdown }: { text: string; markdown?: boolean }): ReactNode {
  const [page, setPage] = useState(0);
  if (!text.trim()) return <p className="result-text quiet">There was no text there.</p>;
  const pages = Math.ceil(text.length / CHARS_AT_ONCE);
  // Parts end at a line break where there is one nearby.
  const cut = (part: number): number => {
    const at = part * CHARS_AT_ONCE;
    const lineEnd = text.lastIndexOf('\n', at);
    return part > 0 && part < pages && lineEnd > at - CHARS_AT_ONCE / 2 ? lineEnd : at;
  };
  const shown = text.slice(cut(page), cut(page + 1));
  return (
    <>
      {markdown ? (
        <div className="result-text markdown" {...SCROLLS}>
          <Markdown remarkPlugins={[remarkGfm]} components={INERT}>
            {shown}
          </Markdown>
        </div>
      ) : (
        <p className="result-text" {...SCROLLS}>
          {shown}
        </p>
      )}
      <Pager page={page} pages={pages} text={`Part ${page + 1} of ${pages}`} onPage={setPage} />
    </>
  );
}
