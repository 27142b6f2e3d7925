/** Asking the hook on `setTimeout` about clocks: timers that a page keeps setting with nobody's help. */

export const CLOCK_QUESTION = 'showonce-clocks';
export const CLOCK_ANSWER = 'showonce-clocks-answer';
export const MOST_CLOCKS = 50;

/** Tells the page's hook of the `known` clocks, and that only those up to `longestMs` count. Gives all that it knows. */
export function shareClocks(known: string[], longestMs: number): string[] {
  let answer = '';
  const hear = (event: Event): void => {
    answer = String((event as CustomEvent<unknown>).detail);
  };
  addEventListener(CLOCK_ANSWER, hear);
  // Only text and numbers pass from one world to another.
  dispatchEvent(new CustomEvent(CLOCK_QUESTION, { detail: [longestMs, ...known].join('\n') }));
  removeEventListener(CLOCK_ANSWER, hear);
  // The page can forge the answer.
  return answer.split('\n', MOST_CLOCKS).filter((key) => key !== '' && key.length < 200);
}
