/** The whole window on a system whose language is Chinese. */
import { CATALOGS } from '../../shared/language/catalogs';
import { Desk } from './editing-desk';
import { testEveryView } from './tour/routes';

const CHINESE: Record<string, string | null> = Object.assign({}, ...CATALOGS);

/** What the tour's flows, files and sites say, which is never translated. */
const OWN_TEXTS = [
  'Lists the orders of one customer.',
  'How far back to look',
  'Who ordered',
  /\b(Find|Save) orders|Get the report|Customer name|Looked after by|Last days|^(Found|View|login)$/g,
  /Practice back office|^demo$|practice-makes-perfect|waitForExpression/g,
  /\b(acme|globex|initech|broken|soon|alice|customer|days|orders|search|number|total|via|save|password|report)\b/gi,
];
const NAMES = [
  /ShowOnce|Claude( Desktop| Code)?|Cursor|VS Code|Codex|Gemini CLI|Cherry Studio|LM Studio|Ollama|OpenAI|vLLM|English/g,
  /Playwright|Node\.js|Chrome|Chromium|Edge|Excel|Electron|Cookie|Bearer|Esc|Stock|\b[A-Z]{2,6}\b|\b[kMG]B\b/g,
  // Addresses, paths, and the names of tools and files.
  /[\w:.~-]*[/_][\w:./~-]*|\w+(\.[a-z]+)+|localhost|“showonce”|\bcontent$/g,
];

/** English words and punctuation that are left, and labels that are cut off or broken across lines. */
async function faults({ window }: Desk): Promise<string[]> {
  const { texts, broken } = await window.evaluate(() => {
    const all = [...document.body.querySelectorAll('*')].filter(
      (element) => element.checkVisibility() && !element.closest('pre, code, style, textarea, .mono'),
    );
    const textsOf = (element: Element): Node[] => [...element.childNodes].filter((node) => node instanceof Text);
    const isBroken = (element: Element): boolean => {
      if (!/^\p{sc=Han}{2,8}$/u.test(element.textContent) || textsOf(element).length !== 1) return false;
      const range = document.createRange();
      range.selectNodeContents(textsOf(element)[0] as Node);
      const isInSentence =
        getComputedStyle(element).display === 'inline' && element.parentElement?.textContent !== element.textContent;
      const isCut = element.clientWidth > 1 && element.scrollWidth > element.clientWidth + 1;
      return isCut || (!isInSentence && range.getClientRects().length > 1);
    };
    return {
      texts: all.flatMap((element) => [
        textsOf(element).reduce((text, node) => text + node.textContent, ''),
        ...['aria-label', 'alt', 'title', 'placeholder'].map((name) => element.getAttribute(name) ?? ''),
      ]),
      broken: all.filter(isBroken).map((element) => element.textContent),
    };
  });
  const rest = (text: string): string =>
    [...NAMES, ...OWN_TEXTS].reduce<string>((left, known) => left.replaceAll(known, ''), text);
  return [
    ...texts.filter((text) => /[a-z]{2}/i.test(rest(text))).map((text) => `English: ${text}`),
    ...texts.filter((text) => /\p{sc=Han}”?[.,:;?](?!\S)/u.test(text)).map((text) => `Punctuation: ${text}`),
    ...broken.map((text) => `Broken: ${text}`),
  ];
}

const newDesk = (): Desk => new Desk((english) => CHINESE[english] ?? english, { LANGUAGE: '', LC_ALL: 'zh_CN.UTF-8' });

testEveryView('no English is left and no label is broken', newDesk, faults);
