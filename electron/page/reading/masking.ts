/** Keeping secrets out of a picture. The host says what to cover, so that no secret is sent into a page. */
import { drawnChildren, isReadable, isVisible, queryAll } from '../dom';
import { isSecretField } from '../secrets';

const MASK = '-webkit-text-security';

type Run = Text[] | HTMLInputElement | HTMLTextAreaElement;
let runs: Run[] = [];
let undoings: (() => void)[] = [];

function gather(element: Element, line: Text[]): void {
  for (const child of drawnChildren(element)) {
    if (child instanceof Text) line.push(child);
    if (!(child instanceof Element) || child.matches('script, style')) continue;
    if (/^(inline|contents)$/.test(getComputedStyle(child).display)) gather(child, line);
    else if (isReadable(child) || child.matches('select')) gatherBlock(child);
  }
}

function gatherBlock(element: Element): void {
  const line: Text[] = [];
  gather(element, line);
  if (line.some(({ data }) => /\S/.test(data))) runs.push(line);
}

/** The pieces of each block's text, and each field's value. */
export function pictureTexts(): string[][] {
  uncoverSecrets();
  runs = queryAll('input, textarea').filter(
    (field) => field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement,
  );
  gatherBlock(document.documentElement);
  return runs.map((run) => (Array.isArray(run) ? run.map(({ data }) => data) : [run.value]));
}

function isMasked(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  return field.type === 'password' || getComputedStyle(field).getPropertyValue(MASK) !== 'none';
}

/** What a picture taken now would show: its text, and whether a field for secrets can be read. */
export function onShow(): { text: string; hasBareField: boolean } {
  const texts: string[] = [];
  let hasBareField = false;
  const visit = (root: Document | ShadowRoot): void => {
    for (const part of root.children) {
      // biome-ignore lint/performance/useDomNodeTextContent: scripts and hidden parts hold tokens that no picture shows.
      if (part instanceof HTMLElement && isVisible(part)) texts.push(part.innerText);
    }
    for (const node of root.childNodes) if (node instanceof Text) texts.push(node.data);
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot) visit(element.shadowRoot);
      if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) continue;
      if (/^(hidden|checkbox|radio)$/.test(element.type) || element.value === '') continue;
      const isSecret = isSecretField(element);
      if (isMasked(element) || !isVisible(element)) continue;
      hasBareField ||= isSecret;
      texts.push(element.value);
    }
  };
  visit(document);
  return { text: texts.join('\n'), hasBareField };
}

function maskField(field: HTMLElement): void {
  const [value, priority] = [field.style.getPropertyValue(MASK), field.style.getPropertyPriority(MASK)];
  field.style.setProperty(MASK, 'disc', 'important');
  undoings.push(() => field.style.setProperty(MASK, value, priority));
}

/** Shows other pieces in place of some of `pictureTexts`, by index, and masks the fields that hold secrets. */
export function coverSecrets(replacements: Record<number, string[]>): void {
  for (const [index, run] of runs.entries()) {
    const pieces = replacements[index];
    if (!Array.isArray(run)) {
      if (pieces || isSecretField(run)) maskField(run);
      continue;
    }
    for (const [at, node] of pieces ? run.entries() : []) {
      const [before, cover] = [node.data, pieces?.[at] ?? ''];
      node.data = cover;
      undoings.push(() => {
        if (node.data === cover) node.data = before;
      });
    }
  }
}

export function uncoverSecrets(): void {
  for (const undo of undoings) undo();
  [runs, undoings] = [[], []];
}
