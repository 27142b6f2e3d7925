/** Figures with a caption each, as on a dashboard: "1,204" above "Open orders". */
import type { Side } from '../../../shared/target';
import { drawnChildren, fold, lineage, parentOf, squash } from '../dom';
import { BUTTONS, isDecoration, isLegible, linesIn } from './text';
import { bareCaption, patternOf, readsLikeCaption } from './vocabulary';

/** A run of text: an element's whole text, or words that stand loose in it. */
interface Part {
  node: Node;
  element: Element;
  text: string;
}

export interface Tile {
  caption: Part;
  value: Part;
}

export interface Tiles {
  element: Element;
  /** Where the captions stand, seen from their values. */
  side: Side;
  tiles: Tile[];
  /** Something says that these are not the items of a list. */
  isEvident: boolean;
}

const LEVELS = 6;
const MOST_PARTS = 5;
const MOST_TILES = 24;
const USUAL_TILES = 12;
const GROUP_CHARS = 2500;
const CAPTION_CHARS = 50;
const FIGURE =
  /^[^\p{L}\d]{0,3}([A-Z]{3} ?|[A-Z]{1,2}\p{Sc})?(\d[\d.,:'’ /]*(\p{L}{1,4}\.?|[^\p{L}\d]{1,2})? ?){1,3}$/u;
const RISE = /^[+▲▼↑↓↗↘]/;
const TREND = /^[+▲▼↑↓↗↘]|^[-−]?[\d.,]+ ?%/;
const TILE_NAME = /(^|[^a-z])(tile|stat(s|istics?)?|kpi|metric|counter)s?([^a-z]|$)/i;

const isFigure = ({ text }: Part): boolean => text.length < 24 && FIGURE.test(text);
const sizeOf = ({ element }: Part): number => Number.parseFloat(getComputedStyle(element).fontSize);
const buildOf = (element: Element): string => `${element.localName} ${element.classList[0] ?? ''}`;
const isSmall = (box: Element): boolean => squash(box.textContent).length <= GROUP_CHARS;
const isLarge = ({ value, caption }: Tile): boolean => sizeOf(value) >= sizeOf(caption) * 1.25;
/** Unlike a name, whose words all begin with capitals. */
const isPhrase = ({ text }: Part): boolean => /^\p{Ll}| \p{Ll}{3}/u.test(text) || readsLikeCaption(text);
const hasTileName = (element: Element): boolean => TILE_NAME.test(element.getAttribute('class') ?? '');
/** "1 follower" has the caption of "2 followers". */
export const captionKey = (text: string): string => fold(bareCaption(text)).replace(/s\b/g, '');

function isCaption(part: Part): boolean {
  const { text } = part;
  return text.length <= CAPTION_CHARS && /\p{L}{2}/u.test(text) && !isFigure(part) && !TREND.test(text);
}

function partsOfChild(node: Node, box: Element): Part[] {
  if (!(node instanceof Element)) {
    const text = node instanceof Text && /[\p{L}\d]/u.test(node.data) ? linesIn(box, [node]) : '';
    return text ? [{ node, element: box, text }] : [];
  }
  if (node.matches('svg') || !isLegible(node) || isDecoration(node)) return [];
  const inner = partsOf(node);
  const [only, other] = inner;
  if (node.matches(BUTTONS) && !other) return [];
  if (inner.length > 3) return inner;
  const lines = linesIn(node, drawnChildren(node), (at) => at.matches(BUTTONS));
  const whole = { node, element: node, text: squash(lines) };
  if (!only) return /^[-–—?]+$/.test(lines) ? [whole] : [];
  if (!other) return only.element !== node && only.text === whole.text ? inner : [whole];
  // An amount may be in pieces, and so may a caption.
  const isOne = isFigure(whole) ? !/\n.*\p{L}|\d\s+\d/u.test(lines) : whole.text !== '' && !/[\n\d]/.test(lines);
  return isOne ? [whole] : inner;
}

function partsOf(box: Element): Part[] {
  return drawnChildren(box).flatMap((node) => partsOfChild(node, box));
}

/** The value on one side of a caption. A tile that has none does not get its neighbour's. */
function valueBeside(caption: Part, side: Side): Part | undefined {
  const isLikeCaption = (part: Part): boolean =>
    isCaption(part) && buildOf(part.element) === buildOf(caption.element) && sizeOf(part) === sizeOf(caption);
  const isWholeTile = (box: Element): boolean =>
    [box.previousElementSibling, box.nextElementSibling].some((other) => {
      const parts = other?.localName === box.localName && isSmall(other) ? partsOf(other) : [];
      return parts.length > 1 && parts.slice(0, side === 'before' ? 1 : undefined).some(isLikeCaption);
    });
  const rank = (part: Part): number => sizeOf(part) + (isFigure(part) ? 1 : 0) - (TREND.test(part.text) ? 0.5 : 0);
  for (const box of lineage(caption.element).slice(0, LEVELS)) {
    if (!isSmall(box)) return undefined;
    const parts = partsOf(box);
    const at = parts.findIndex(({ node }) => node.contains(caption.node) || caption.node.contains(node));
    if (at < 0) return undefined;
    const beside = side === 'after' ? parts.slice(0, at).reverse() : parts.slice(at + 1);
    // Where tiles have no box each, the next caption ends this one.
    const end = parts.length > 2 ? beside.findIndex(isLikeCaption) : -1;
    const own = beside
      .slice(0, end < 0 ? MOST_PARTS : end)
      .filter((part) => !RISE.test(part.text) || sizeOf(part) > sizeOf(caption));
    const [value] = own.sort((a, b) => rank(b) - rank(a));
    if (value || end >= 0 || isWholeTile(box)) return value;
  }
  return undefined;
}

function tileOf(parts: Part[], side: Side): Tile | undefined {
  const [first, ...rest] = parts;
  const caption = side === 'after' ? rest.find(isCaption) : first;
  if (!caption || parts.length > MOST_PARTS || !isCaption(caption)) return undefined;
  const value = valueBeside(caption, side);
  return value && value.node === (side === 'after' ? first : rest[0])?.node ? { caption, value } : undefined;
}

/** The tiles in a box that holds little else: in a box each, in rows of such, or one after the other. */
function tilesIn(box: Element, side: Side, depth = 0): Tile[] {
  const boxes = drawnChildren(box)
    .filter((node) => node instanceof Element)
    .map((child) => ({ child, parts: partsOfChild(child, box) }))
    .filter(({ parts }) => parts.length > 1);
  if (boxes.length === 0) {
    const parts = partsOf(box);
    if (depth > 0 && parts.length < 4) return [];
    const tiles = parts.flatMap((_, at) => (at % 2 === 0 && tileOf(parts.slice(at, at + 2), side)) || []);
    return tiles.length * 2 === parts.length ? tiles : [];
  }
  const found = boxes.map(({ child, parts }) => {
    const inner = depth < 2 && parts.length > 3 ? tilesIn(child, side, depth + 1) : [];
    const isRow = inner.length > 1 && new Set(inner.map(({ value }) => sizeOf(value))).size === 1;
    return isRow ? inner : [tileOf(parts, side) ?? []].flat();
  });
  return found.filter(({ length }) => length > 0).length >= boxes.length * 0.7 ? found.flat() : [];
}

function areTiles(tiles: Tile[]): boolean {
  const captions = new Set(tiles.map(({ caption }) => captionKey(caption.text)));
  return (
    tiles.length > 1 &&
    tiles.length <= MOST_TILES &&
    captions.size === tiles.length &&
    new Set(tiles.map(({ caption }) => caption.element.localName)).size === 1 &&
    tiles.filter(({ value }) => isFigure(value)).length * 2 > tiles.length
  );
}

/** Prices above products, codes beside names and the places of a ranking are lists. */
function isEvident(element: Element, tiles: Tile[], side: Side, searched: string[]): boolean {
  const most = (test: (tile: Tile, index: number) => boolean): boolean => tiles.filter(test).length * 2 > tiles.length;
  const isFound = ({ caption }: Tile): boolean =>
    searched.some((word) => word.length > 2 && fold(caption.text).includes(word));
  const isTitle = ({ caption, value }: Tile): boolean =>
    caption.text.split(' ').length > 5 || caption.element.closest('a[href]')?.contains(value.element) === false;
  if (element.matches('table, tbody, tr') || most(isFound) || most(isTitle)) return false;
  if (most(({ value }) => /^0\d|^#|^\d\d?:\d\d/.test(value.text) || patternOf(value.text) === 'date')) return false;
  if (tiles.every(({ value }, index) => Number.parseFloat(value.text) === index + 1)) return false;
  if (most(({ value }) => lineage(value.element).slice(0, 4).some(hasTileName))) return true;
  if (most(({ caption }) => readsLikeCaption(caption.text) || caption.element.matches('dt'))) return true;
  const patterns = new Set(tiles.map(({ value }) => patternOf(value.text)));
  const isCrowded = tiles.length > USUAL_TILES || partsOf(element).length > tiles.length * 3 + 1;
  if (isCrowded || (patterns.size === 1 && patterns.has('money'))) return false;
  const arePhrases = most(({ caption }) => isPhrase(caption));
  return side === 'after' ? most(isLarge) || arePhrases : most(isLarge) && (patterns.size > 1 || arePhrases);
}

/** The largest group of tiles that the element is in. `searched`: the words that the page was asked for. */
export function tilesAround(element: Element, searched: string[] = []): Tiles | undefined {
  let found: Omit<Tiles, 'isEvident'> | undefined;
  const isPointedAt = ({ caption, value }: Tile): boolean => {
    const box = lineage(value.element).find((at) => at.contains(caption.element));
    return Boolean(box?.contains(element)) || element.contains(value.element);
  };
  for (const at of lineage(element).slice(0, LEVELS + 1)) {
    if (!parentOf(at) || !isSmall(at)) break;
    for (const side of found ? [found.side] : (['after', 'before'] as const)) {
      const tiles = tilesIn(at, side);
      const keeps = found?.tiles.every(({ value }) => tiles.some((tile) => tile.value.node === value.node)) ?? true;
      if (areTiles(tiles) && keeps && tiles.length > (found?.tiles.length ?? 0) && tiles.some(isPointedAt))
        found = { element: at, side, tiles };
    }
  }
  return found && { ...found, isEvident: isEvident(found.element, found.tiles, found.side, searched) };
}

function showsValue(element: Element, { node, element: holder, text }: Part): boolean {
  if (element === holder) return true;
  const own = squash(linesIn(element, drawnChildren(element)));
  return node.contains(element) ? /\d/.test(own) : element.contains(holder) && own === text;
}

/** The words beneath a lone price are as often "Free delivery", which the next record lacks. */
function isLoneTile(box: Element, { caption, value }: Tile): boolean {
  if (!isFigure(value) || /\d|[:：]$/.test(caption.text) || partsOf(box).filter(isFigure).length > 1) return false;
  if (hasTileName(box) || caption.element.matches('dt, figcaption, [class*=caption i]')) return true;
  const isBeneath = caption.element.getBoundingClientRect().top >= value.element.getBoundingClientRect().bottom - 2;
  return isBeneath && isLarge({ caption, value }) && isPhrase(caption) && patternOf(value.text) === 'digits';
}

/** The caption of the tile whose value the element shows. */
export function tileCaptionOf(element: Element, searched: string[] = []): { text: string; side: Side } | undefined {
  if (squash(element.textContent).length > CAPTION_CHARS) return undefined;
  const group = tilesAround(element, searched);
  if (group) {
    const tile = group.isEvident ? group.tiles.find(({ value }) => showsValue(element, value)) : undefined;
    return tile && { text: tile.caption.text, side: group.side };
  }
  const box = lineage(element)
    .slice(1, 4)
    .find((at) => isSmall(at) && partsOf(at).length > 1);
  const tile = box && tileOf(partsOf(box), 'after');
  const isIt = tile && showsValue(element, tile.value) && isLoneTile(box, tile);
  return isIt ? { text: tile.caption.text, side: 'after' } : undefined;
}

/** The tiles in `root` that have one of these captions, in the page's order. */
export function tilesWith(root: Element, captions: string[], side: Side): Tile[] {
  const keys = captions.map(captionKey);
  return partsOf(root).flatMap((caption) => {
    const value = keys.includes(captionKey(caption.text)) && valueBeside(caption, side);
    return value ? { caption, value } : [];
  });
}

export function hasTileCaption(element: Element, caption: string, side: Side): boolean {
  if (squash(element.textContent).length > CAPTION_CHARS) return false;
  // Blocks have no space between them in the markup, so plurals cannot be told there.
  const letters = (text: string | null): string => fold(text ?? '').replace(/[s\s]/g, '');
  const wanted = letters(caption);
  const box = lineage(element)
    .slice(0, LEVELS)
    .find((at) => !isSmall(at) || letters(at.textContent).includes(wanted));
  return (
    box !== undefined && isSmall(box) && tilesWith(box, [caption], side).some(({ value }) => showsValue(element, value))
  );
}
