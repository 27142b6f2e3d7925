/** The closed shadow root in which ShowOnce draws on a page. */

import { current } from '../../../shared/language/translate';
import { queryAll } from '../dom';
import { TOOLBAR_TAG } from '../protocol';

const STYLES = `
:host { all: initial !important; position: fixed !important; inset: 0 !important; display: block !important;
  z-index: 2147483647 !important; pointer-events: none !important; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
.bar, .tag { font: 500 13px/1.2 system-ui, -apple-system, 'Segoe UI', sans-serif; color: #fff; direction: ltr; }
.bar { position: absolute; translate: -50% -50%; width: max-content; max-width: calc(100vw - 16px); padding: 6px;
  background: #1c1d27; border: 1px solid #ffffff2e; border-radius: 14px; box-shadow: 0 8px 28px #0006;
  pointer-events: auto; user-select: none; cursor: grab; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; }
.state { display: flex; align-items: center; gap: 7px; width: 100px; padding-left: 9px; }
.state::before { content: ''; width: 9px; height: 9px; border-radius: 50%; background: #ff5c61; }
.paused .state::before { background: #ffc53d; }
.errand .state { flex: 1; white-space: nowrap; min-height: 24px; }
.bar.errand { width: 440px; }
.errand .status { white-space: normal; line-height: 1.4; }
.errand .state::before { background: #9eb1ff; }
.bar.locked { pointer-events: none; opacity: .92; }
.status { width: 0; min-width: 100%; padding: 6px 9px 2px; color: #c4c7d6; font-size: 12px; font-weight: 400;
  overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.status.warning { margin-top: 6px; padding: 9px 11px; border-radius: 9px; background: #ffc53d; color: #1c1d27;
  font-size: 13px; font-weight: 600; line-height: 1.4; white-space: normal; }
.hint { width: 0; min-width: 100%; margin-bottom: 6px; padding: 9px 11px; border-radius: 9px; background: #edf2fe; color: #1f2d5c; line-height: 1.4; }
button { font: inherit; color: inherit; min-width: 68px; padding: 8px 12px; border: 0; border-radius: 9px; background: #ffffff17; cursor: pointer; }
button:hover { background: #ffffff30; }
button:focus-visible { outline: 2px solid #9eb1ff; outline-offset: 1px; }
button[aria-disabled=true] { opacity: .4; cursor: default; }
button.primary { background: #3e63dd; }
button[aria-pressed=true] { background: #fff; color: #1c1d27; }
button.stop { background: #d13438; }
.mark { position: absolute; border: 2px solid #3e63dd; border-radius: 4px; background: #3e63dd1f; }
.bar.away { visibility: hidden; }
.highlights > * { position: absolute; border-radius: 3px; }
.highlights .whole { outline: 2px solid #3e63dd; outline-offset: 2px; }
.highlights .whole:only-child { background: #3e63dd14; }
.highlights .item { border: 1px dashed #3e63dd99; }
.highlights .field { background: color-mix(in srgb, var(--tint) 14%, transparent); border: 1px solid color-mix(in srgb, var(--tint) 45%, transparent); }
.tag { position: absolute; padding: 4px 8px; border-radius: 6px; background: #3e63dd; font-size: 12px; white-space: nowrap; }
`;

export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  text = '',
): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const TINTS = ['#3e63dd', '#12a594', '#e5690c', '#8e4ec6', '#d6409f', '#46a758', '#0090ff', '#b08800'];

/** Gives a column the same colour in the page and in the preview. */
export function tint(element: HTMLElement, index: number): void {
  element.style.setProperty('--tint', TINTS[index % TINTS.length] ?? null);
}

/** Built without markup or style elements, so that a strict content policy and Trusted Types leave it alone. */
export class Overlay {
  readonly host = document.createElement(TOOLBAR_TAG);
  readonly root = this.host.attachShadow({ mode: 'closed' });

  constructor() {
    this.addStyles(STYLES);
    this.host.popover = 'manual';
    this.host.lang = current.language;
  }

  addStyles(styles: string): void {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, sheet];
  }

  /** Puts it in the page, above any dialog that has opened since. `isDeep`: those in shadow roots too, whose closing goes unseen. */
  raise(isDeep = false): void {
    // Everything outside a modal dialog is out of the keyboard's reach.
    const modals = isDeep ? queryAll('dialog:modal') : [...document.querySelectorAll('dialog:modal')];
    const parent = modals.at(-1) ?? document.documentElement;
    if (!parent) return;
    if (this.host.parentNode !== parent) parent.append(this.host);
    if (this.host.matches(':popover-open')) this.host.hidePopover();
    this.host.showPopover();
  }

  /** Frameworks that own the whole document remove what they did not put there. */
  keepInPage(): void {
    const observer = new MutationObserver((records) => {
      if (!this.host.isConnected || records.some(({ type }) => type === 'attributes')) this.raise();
    });
    observer.observe(document, { childList: true, subtree: true, attributeFilter: ['open'] });
    this.raise();
  }
}

/** Keeps an event from the page and from the rest of capture. */
export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export const POINTER_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
] as const;
