/** What a step's selectors say of its element. */
import { nameToWords } from '../../../shared/names';
import { parseSelector, wordsIn } from '../../../shared/recorder-selectors';
import type { Imported, Locator, Target } from '../../../shared/target';
import { literal } from '../../../shared/template';
import { anyOf } from '../../changes/labels';
import { isStableId } from '../../page/stable';

const PASSWORD_WORDS = anyOf(
  `pass(word|wd|phrase|wort)?s? \\p{L}*passw(or)?d\\p{L}* pwd? pswd? kennwort wachtwoord mot_de_passe contrase[nñ]a clave
  senha has[lł]o l[öo]senord adgangskode salasana heslo [sş]ifre parola пароль mật_khẩu kata_sandi`,
  '密码|密碼|口令|パスワード|비밀번호',
);
const CODE_WORDS = anyOf(
  't?otp 2fa mfa passcode one_time (verification|authentication|authenticator|sms)_code',
  '验证码',
);
const SECRET_WORDS = anyOf('api_?key secret token cvv cvc card_?number cc_number pin(?!_?code)');

export interface Element {
  selectors: string[][];
  /** Its accessible name or text. */
  name?: string;
  role?: string;
  tag?: string;
  label: string;
  /** Its name, id and attributes, as plain words. */
  words: string;
  isInRow: boolean;
}

const spaced = (text: string): string =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();

/** The part of a path that is about the element itself. */
function lastPart(chain: string[]): string {
  const selector = parseSelector(chain.at(-1) ?? '');
  if (!('path' in selector)) return '';
  const parts = selector.path.match(selector.by === 'xpath' ? /(\[[^\]]*\]|[^/[])+/g : /(\[[^\]]*\]|[^\s>+~[])+/g);
  return parts?.at(-1) ?? '';
}

/** For a field, Chrome's `text/` selector is what was typed into it: of no use with another value, and perhaps a password. */
export function elementOf(all: string[][], isField: boolean): Element {
  const isUsable = (chain: string[]): boolean =>
    chain.length > 0 &&
    chain.length <= 20 &&
    chain.every((part) => part.trim() && part.length <= 2000 && !(isField && part.startsWith('text/')));
  const selectors = all.filter(isUsable).slice(0, 20);
  const parts = selectors.map(lastPart);
  const name = selectors.map(wordsIn).find(Boolean);
  const last = selectors.map((chain) => parseSelector(chain.at(-1) ?? ''));
  const tag = parts.map((part) => /^[a-z][\w-]*/i.exec(part)?.[0].toLowerCase()).find(Boolean);
  const hints = parts.flatMap(
    (part) => /#([\w-]+)|\[@?(?:id|name|placeholder|data-[\w-]+)=["']?([^"'\]]+)/.exec(part)?.slice(1) ?? [],
  );
  const hint = spaced(hints.find((each) => each && isStableId(each)) ?? '').toLowerCase();
  const kind = isField ? 'the field' : tag === 'a' ? 'the link' : tag === 'button' ? 'the button' : 'the element';
  return {
    selectors,
    name,
    role: last.map((selector) => (selector.by === 'aria' ? selector.role : undefined)).find(Boolean),
    tag,
    label: (name?.replace(/[\ue000-\uf8ff]|^[\s*]+|[\s*:：]+$/g, '').trim() || nameToWords(hint) || kind)
      .slice(0, 60)
      .toWellFormed(),
    words: spaced([name, ...parts].join(' ')),
    isInRow: selectors.flat().some((part) => !/^(aria|text)\//.test(part) && /(^|[\s>/])tr\b/.test(part)),
  };
}

/** Whether two steps are on one element. Chrome adds and drops alternatives as the page changes. */
export function isSameElement(one: string[][], other: string[][]): boolean {
  const keys = (all: string[][]): string[] => all.map((chain) => chain.join('\n'));
  const paths = [one, other].map((all) => keys(all.filter((chain) => !wordsIn(chain))));
  const [left = [], right = []] = paths.every(({ length }) => length > 0) ? paths : [keys(one), keys(other)];
  return left.some((key) => right.includes(key));
}

export function secretKindOf({ words }: Element): 'password' | 'code' | 'other' | undefined {
  if (CODE_WORDS.test(words)) return 'code';
  if (PASSWORD_WORDS.test(words)) return 'password';
  return SECRET_WORDS.test(words) && !/search|filter/i.test(words) ? 'other' : undefined;
}

/** The nearest that ShowOnce's own locators come, for exports and for “Details”. Replay goes by `imported`. */
function locatorsOf({ name, role, selectors }: Element, isField: boolean): Locator[] {
  const paths = selectors.flatMap((chain): Locator[] => {
    const parts = chain.map(parseSelector).map((each) => (each.by === 'css' || each.by === 'pierce' ? each.path : ''));
    return parts.every(Boolean) ? [{ by: 'css', path: parts.join(' >>> ').slice(0, 2000) }] : [];
  });
  if (!name) return paths.slice(0, 1);
  return [role ? { by: 'role', role, name } : { by: isField ? 'label' : 'text', text: name }, ...paths.slice(0, 1)];
}

function blankTarget(label: string, locators: Locator[], imported: Imported, name?: string): Target {
  const box = { x: 0, y: 0, width: 0, height: 0 };
  return {
    label: literal(label),
    locators: locators.length > 0 ? locators : [{ by: 'text', text: label }],
    fingerprint: { tag: '', role: '', name, attributes: {}, classes: [], shape: '', box },
    imported,
  };
}

/** `address`: that of the other site's frame in which the frames' numbers count. */
export function targetFor(element: Element, isField: boolean, frameIndexes: number[], address?: string): Target {
  const frame = (path: string, place: Partial<Imported>): Target =>
    blankTarget('the frame', [{ by: 'css', path }], { selectors: [], ...place });
  const frames = [
    ...(address ? [frame(`iframe[src^=${JSON.stringify(new URL(address).origin)}]`, { address })] : []),
    ...frameIndexes.map((frameIndex) => frame(`iframe:nth-of-type(${frameIndex + 1})`, { frameIndex })),
  ];
  const { label, selectors, name } = element;
  return {
    ...blankTarget(label, locatorsOf(element, isField), { selectors }, name),
    ...(frames.length > 0 && { frames }),
  };
}
