/** Steps as Chrome's Recorder writes them, for tests. */
type Extra = Record<string, unknown>;

/** A name stands for a control with that label and an id made of it. */
function selectorsFor(element: string | string[][]): string[][] {
  if (typeof element !== 'string') return element;
  const id = element.toLowerCase().replace(/\W+/g, '-');
  return [[`aria/${element}`], [`#${id}`], [`xpath///*[@id="${id}"]`], [`pierce/#${id}`]];
}

export const leadsTo = (url: string): Extra => ({ assertedEvents: [{ type: 'navigation', url, title: '' }] });

export const navigate = (url: string): Extra => ({ type: 'navigate', url, ...leadsTo(url) });

export function click(element: string | string[][], extra?: Extra): Extra {
  return { type: 'click', target: 'main', selectors: selectorsFor(element), offsetX: 4, offsetY: 4, ...extra };
}

export function change(element: string | string[][], value: string, extra?: Extra): Extra {
  return { type: 'change', target: 'main', value, selectors: [...selectorsFor(element), [`text/${value}`]], ...extra };
}

export const keyDown = (key: string, extra?: Extra): Extra => ({ type: 'keyDown', target: 'main', key, ...extra });
export const keyUp = (key: string): Extra => ({ type: 'keyUp', target: 'main', key });
export const press = (key: string, extra?: Extra): Extra[] => [keyDown(key, extra), keyUp(key)];
