const OPEN_LIST = ':is([role="menu"], [role="listbox"])[data-state="open"]';

/** Radix hides what is behind an open menu from screen readers, but leaves it focusable. This makes the two agree. */
export function keepHiddenInert(): void {
  let behind: HTMLElement[] = [];
  new MutationObserver(() => {
    const hidden = document.querySelector(OPEN_LIST)
      ? [...document.querySelectorAll<HTMLElement>('[data-aria-hidden]:not([data-radix-focus-guard])')]
      : [];
    for (const element of [...behind, ...hidden]) element.inert = hidden.includes(element);
    behind = hidden;
  }).observe(document.body, { subtree: true, attributeFilter: ['data-aria-hidden', 'data-state'] });
}
