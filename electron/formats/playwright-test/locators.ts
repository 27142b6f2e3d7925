/** A step's target as a Playwright locator. Playwright refuses one that matches two elements, so it never guesses. */
import {
  type ElementTarget,
  type Fingerprint,
  type Locator,
  lacksFingerprint,
  type Target,
} from '../../../shared/target';
import type { Helper } from './helpers';
import { cssEscaped, quote, withAttribute } from './quoting';
import type { Scope } from './scope';

/** The roles whose name Playwright finds as ShowOnce does. */
const NAMED_ROLES =
  /^(button|link|tab|menuitem\w*|option|checkbox|radio|switch|treeitem|heading|(grid)?cell|(column|row)header|textbox|searchbox|combobox|listbox|spinbutton|slider|img|table|grid)$/;
const CONTROLS = /^(input|select|textarea)$/;
/** A longer name was cut short when it was recorded. */
const NAME_CHARS = 200;

const same = (a = '', b = ''): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();
export const css = (selector: string): string => `locator(${quote(selector)})`;

/** The parts of a shape, such as `td.name[2]`, as selectors. The element's own comes last. */
function shapeSelectors({ shape }: Fingerprint): string[] {
  return shape
    .replace(/\([^>]*\)$/, '')
    .split('>')
    .map((part) => {
      const [, tag = '*', className, cell] = /^([\w-]+)(?:\.(.+?))?(?:\[(\d+)\])?$/.exec(part) ?? [];
      return `${tag}${className ? `.${cssEscaped(className)}` : ''}${cell ? `:nth-child(${Number(cell) + 1})` : ''}`;
    });
}

/** Its counterparts in every entry of its list. Rows often differ in their class. */
function peers(fingerprint: Fingerprint, depth: number): string {
  const path = shapeSelectors(fingerprint).slice(-depth);
  return css(path.map((part) => part.replace(/^(tr|li)\..*/, '$1')).join(' > '));
}

/** What sets an entry of its list apart from the same words elsewhere. Entries often differ in their ancestors' classes. */
function listedAs(fingerprint: Fingerprint): string {
  const [own = '*', parent] = shapeSelectors(fingerprint).toReversed();
  return css(parent ? `${parent.replace(/[.:].*/, '')} > ${own.replace(/^(tr|li)\..*/, '$1')}` : own);
}

function hasNamedRole({ role, tag, attributes }: Fingerprint): boolean {
  const isOwnKind = tag === 'summary' || attributes.type === 'file' || (role === 'textbox' && !CONTROLS.test(tag));
  return NAMED_ROLES.test(role) && !isOwnKind;
}

/** A styled checkbox hides its input. */
const mayBeHidden = ({ tag, role, box }: Fingerprint): boolean =>
  tag === 'input' && /^(checkbox|radio|switch)$/.test(role) && (box.width < 2 || box.height < 2);

/** Unlike a role, a label or an attribute also finds hidden fields, such as those of a closed dialog. */
function showing(found: string, { tag, role, attributes }: Fingerprint): string {
  const isStyled = attributes.type === 'file' || /^(checkbox|radio|switch|combobox|slider)$/.test(role);
  return CONTROLS.test(tag) && !isStyled ? `${found}.filter({ visible: true })` : found;
}

/** `name` is an expression. */
export function byName(fingerprint: Fingerprint, name: string): string {
  if (!hasNamedRole(fingerprint)) return `getByText(${name}).filter({ visible: true })`;
  const hidden = mayBeHidden(fingerprint) ? ', includeHidden: true' : '';
  return `getByRole(${quote(fingerprint.role)}, { name: ${name}${hidden} })`;
}

function whole(text: string, scope: Scope, helper: Helper = 'exactly'): string {
  if (text.length >= NAME_CHARS - 1) return quote(text.replace(/…$/, ''));
  // A required field's asterisk is often no part of its accessible name.
  return scope.call(helper, quote(text.replace(/^[\s*]+|[\s*:：]+$/g, '') || text));
}

/** Recording leaves a count out of a name. Where a number tells two names apart, it is no count. */
function mayShowCount({ role, name = '', rivals = [] }: Fingerprint): boolean {
  const differsByNumber = rivals.some((rival) => rival.name !== name && same(rival.name?.replace(/\d/g, ''), name));
  return /^(link|button|tab|menuitem|treeitem)$/.test(role) && !/\d/.test(name) && !differsByNumber;
}

function isShared({ attribute, value }: { attribute: string; value: string }, { rivals = [] }: Fingerprint): boolean {
  return rivals.some(({ attributes }) => attributes[attribute] === value);
}

function byLocator(locator: Locator, { fingerprint, locators }: ElementTarget, scope: Scope): string | undefined {
  switch (locator.by) {
    case 'testId': {
      const { attribute, value } = locator;
      if (isShared(locator, fingerprint)) return undefined;
      scope.testIdAttribute ??= attribute;
      return scope.testIdAttribute === attribute
        ? `getByTestId(${quote(value)})`
        : css(withAttribute(attribute, value));
    }
    case 'role': {
      const has = (by: Locator['by']): boolean => locators.some((other) => other.by === by);
      // A custom dropdown or an editor may be known by words that are not its accessible name.
      const isCustom = /^(combobox|textbox)$/.test(locator.role) && !CONTROLS.test(fingerprint.tag);
      if ((isCustom && has('attribute')) || (!hasNamedRole(fingerprint) && (isCustom || has('label'))))
        return undefined;
      if (fingerprint.attributes.type === 'file') return undefined;
      // Playwright takes a field's title for its name before its placeholder.
      if (locator.name === fingerprint.attributes.placeholder && has('placeholder') && !has('label'))
        return `getByRole(${quote(locator.role)}).and(page.getByPlaceholder(${whole(locator.name, scope)}))`;
      const name = whole(locator.name, scope, mayShowCount(fingerprint) ? 'label' : 'exactly');
      const found = byName({ ...fingerprint, role: locator.role }, name);
      if (!isCustom) return found;
      return `${found}.or(page.getByRole('combobox').filter({ hasText: ${whole(locator.name, scope, 'starting')} }))`;
    }
    case 'label':
      return showing(`getByLabel(${whole(locator.text, scope)})`, fingerprint);
    case 'placeholder':
      return showing(`getByPlaceholder(${whole(locator.text, scope)})`, fingerprint);
    case 'text':
      if (CONTROLS.test(fingerprint.tag) || fingerprint.tag === 'iframe' || fingerprint.shape.endsWith(')'))
        return undefined;
      return byName({ ...fingerprint, role: '' }, whole(locator.text, scope));
    case 'attribute': {
      const { attribute, value } = locator;
      if (isShared(locator, fingerprint)) return undefined;
      if (attribute === 'id' && /^[a-z][\w-]*$/i.test(value)) return css(`#${value}`);
      return showing(css(withAttribute(attribute, value)), fingerprint);
    }
    case 'css':
      // Playwright looks into shadow roots by itself.
      return css(locator.path.replaceAll(' >>> ', ' '));
  }
}

function firstOf(locators: Locator[], target: ElementTarget, scope: Scope): string | undefined {
  for (const locator of locators) {
    const code = byLocator(locator, target, scope);
    if (code) return code;
  }
  return undefined;
}

/** What the target is in any entry of its list, where ids and paths differ from entry to entry. */
function inAnyEntry(target: ElementTarget, scope: Scope, depth: number): string {
  const { entry, fingerprint, locators } = target;
  const byWords = entry?.nameIsData ? [] : locators.filter(({ by }) => /^(role|label|placeholder|text)$/.test(by));
  return firstOf(byWords, target, scope) ?? peers(fingerprint, depth);
}

/** The text that marks the entry. For the recorded value, that is the entry which the person chose. */
function heldText({ holds, fingerprint }: ElementTarget, scope: Scope): string | undefined {
  const [mark] = holds?.in === 'name' ? [fingerprint.name] : (fingerprint.row ?? []);
  if (!holds) return mark === undefined ? undefined : whole(mark, scope);
  const value = scope.text(holds.text);
  if (same(mark, holds.recorded) || (!mark && holds.in === 'row')) return mark ? scope.call('exactly', value) : value;
  if (!mark || holds.recorded === undefined) return value;
  return `${value} === ${quote(holds.recorded)} ? ${whole(mark, scope)} : ${value}`;
}

/** The result starts with `page.`, and can also be looked for inside a frame. */
function inRow(target: ElementTarget, text: string, scope: Scope): string {
  const { fingerprint } = target;
  const { tag, role, name = '', row: [mark = ''] = [] } = fingerprint;
  const marked = `page.getByText(${text})`;
  const isEntry = /^(tr|li|article)$/.test(tag) || /^(row|listitem)$/.test(role);
  if (isEntry || (target.entry?.nameIsData && mark && name !== mark && name.includes(mark)))
    return `page.${peers(fingerprint, 2)}.filter({ has: ${marked} })`;
  const around = [...new Set(shapeSelectors(fingerprint).slice(-5, -1))];
  const entries = around.some((part) => /^tr\b/.test(part))
    ? "getByRole('row')"
    : css(around.map((part) => part.replace(/^li\..*/, 'li')).join(', ') || '*');
  return scope.call('inEntry', `page.${entries}`, marked, `page.${inAnyEntry(target, scope, 2)}`);
}

/** Only a Chrome Recorder file speaks of it. Its name is an accessible name, but may be any element's. */
function asImported(target: ElementTarget, scope: Scope): string {
  const named = target.locators.find((locator) => locator.by === 'role');
  const code = named
    ? `getByRole(${quote(named.role)}, { name: ${whole(named.name, scope)} })`
    : firstOf(target.locators.toReversed(), target, scope);
  return `page.${code}${target.imported?.any ? '.first()' : ''}`;
}

function onPage(target: ElementTarget, scope: Scope): string {
  const { fingerprint, locators, holds, place, background } = target;
  const { toldBy = [], twins, attributes, role } = fingerprint;
  if (lacksFingerprint(target) && !holds) return asImported(target, scope);
  if (place) return `page.${inAnyEntry(target, scope, 3)}${place === 'first' ? '.first()' : ''}`;
  const text = holds || toldBy.includes('row') ? heldText(target, scope) : undefined;
  if (text && holds?.in === 'name') return `page.${byName(fingerprint, text)}.and(page.${listedAs(fingerprint)})`;
  if (text && (holds || (toldBy.length === 1 && !twins))) return inRow(target, text, scope);
  const best = firstOf(locators, target, scope) ?? peers(fingerprint, 3);
  if (background || (toldBy.length === 0 && !twins)) {
    // Links that had the same name when recorded all led to the same place.
    const mayRepeat = role === 'link' && /^[^#]/.test(attributes.href ?? '');
    return `page.${best}${mayRepeat ? '.first()' : ''}`;
  }
  const isOwn = (locator: Locator): boolean =>
    locator.by === 'css' ||
    (locator.by === 'attribute' && (locator.attribute === 'id' || (toldBy.join() === 'attributes' && !twins)));
  const telling = firstOf(locators.filter(isOwn), target, scope);
  return telling && telling !== best ? `page.${best}.and(page.${telling})` : `page.${best}`;
}

/** `found` starts with `page.` or is a helper's call. */
function within(root: string, found: string): string {
  if (root === 'page') return found;
  const isChain = found.startsWith('page.') && !/\.(and|or)\(page\./.test(found);
  return isChain ? root + found.slice('page'.length) : `${root}.locator(${found})`;
}

/** The page, or the frame that the target is in. */
export function rootOf({ frames = [] }: Pick<Target, 'frames'>, scope: Scope): string {
  return frames.reduce((root, frame) => {
    const locators = frame.locators.filter(({ by }) => /^(testId|attribute|css)$/.test(by));
    return `${within(root, `page.${firstOf(locators, frame, scope) ?? css('iframe')}`)}.contentFrame()`;
  }, 'page');
}

export function locatorOf(target: Target, scope: Scope): string {
  return within(rootOf(target, scope), onPage(target, scope));
}

/** A locator that starts with `page.`, looked for in the target's frame. */
export function beside(target: Target, found: string, scope: Scope): string {
  return within(rootOf(target, scope), found);
}
