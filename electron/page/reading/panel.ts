/** Labels with their values: the details of one order, product or person. */

import type { Side } from '../../../shared/target';
import { drawnChildren, fold, isVisible, lineage, ownText, parentOf, squash } from '../dom';
import { HEADINGS } from '../naming';
import { anchorOf } from './caption-anchor';
import { isPill, namesOf } from './field-signs';
import { searchedWords } from './fields';
import { childrenOf } from './items';
import { isBold } from './layout';
import { BUTTONS, cellValue, isLegible, linesIn, shownLines, shownText } from './text';
import { captionKey, type Tile, type Tiles, tilesAround, tilesWith } from './tiles';
import { bareCaption, patternOf, readsLikeCaption, splitCaption } from './vocabulary';

export interface Pair {
  /** Its label, with `#2` after one that has come before. */
  source: string;
  label: Element;
  /** The elements that show the value. */
  holders: Element[];
  value: string;
  /** Something other than its place says that it is a label. */
  isEvident: boolean;
}

const LABEL_CHARS = 50;
const MOST_TEXTS = 400;
const LEVELS = 8;
const LABEL_NAME = /(label|caption|key|term)$/i;

const isInline = (node: Node): boolean =>
  !(node instanceof Element) || getComputedStyle(node).display.startsWith('inline');
const styleOf = (element: Element): string => {
  const { fontSize, fontWeight, color } = getComputedStyle(element);
  return [element.localName, element.getAttribute('class'), fontSize, fontWeight, color].join();
};

function leavesOf(root: Element, into: Element[] = []): Element[] {
  if (/[\p{L}\d]/u.test(ownText(root))) into.push(root);
  for (const child of childrenOf(root)) {
    if (into.length <= MOST_TEXTS && child.localName !== 'svg' && isLegible(child)) leavesOf(child, into);
  }
  return into;
}

function signOf(leaf: Element, text: string): 'word' | 'markup' | undefined {
  if (/[:：]$/.test(text) || /^\s*[:：]/.test(leaf.nextSibling?.textContent ?? '') || readsLikeCaption(text))
    return 'word';
  const anchor = anchorOf(leaf);
  const isNamed = [leaf, anchor].some((at) => namesOf(at).some((name) => LABEL_NAME.test(name))) && !isPill(leaf);
  if (isNamed || anchor.matches('th, label')) return 'word';
  return anchor.matches('dt') ? 'markup' : undefined;
}

/** What follows a label, up to the next one. */
function valueAfter(
  label: Element,
  isLabel: (element: Element) => boolean,
): Pick<Pair, 'holders' | 'value'> | undefined {
  const control = label.matches('label') ? label.querySelector('input, select, textarea') : null;
  if (control) return { holders: [control], value: cellValue(control) };
  const anchor = anchorOf(label);
  const parent = parentOf(anchor);
  if (!parent) return undefined;
  const siblings = drawnChildren(parent);
  const nodes: Node[] = [];
  const hasValue = (): boolean => nodes.some((node) => /[^\s:：]/.test(node.textContent ?? ''));
  for (const node of siblings.slice(siblings.indexOf(anchor) + 1)) {
    if (node instanceof Element) {
      if (isLabel(node) || (node.matches('dt, th') && node.localName === anchor.localName)) break;
      if (node.matches('br') && hasValue()) break;
      if (
        node.matches('svg, br, script') ||
        /^[:：]$/.test(squash(node.textContent)) ||
        getComputedStyle(node).display === 'none'
      )
        continue;
      // A label that has no value is followed by the next pair.
      if (
        anchor !== label &&
        node.localName === anchor.localName &&
        node.className === anchor.className &&
        leavesOf(node).length > 1 &&
        !node.matches('td')
      )
        break;
    }
    const last = nodes.findLast((each) => each instanceof Element);
    const goesOn = node instanceof Element && node.matches('dd') && last?.matches('dd');
    const isClosed = last !== undefined && !isInline(last);
    if (!goesOn && (isClosed || (!isInline(node) && hasValue()))) {
      if (node instanceof Element || /\S/.test(node.textContent ?? '')) break;
    } else nodes.push(node);
  }
  const holders = nodes.filter((node) => node instanceof Element);
  const hasWords = nodes.some((node) => node instanceof Text && /[^\s:：]/.test(node.data));
  const value = hasWords
    ? linesIn(parent, nodes, (at) => at.matches(BUTTONS)).replace(/^[:：]\s*/, '')
    : holders
        .filter((at) => holders.length === 1 || !at.matches(BUTTONS))
        .filter((at) => isLegible(at) || at.matches('select, textarea'))
        .map(cellValue)
        .filter(Boolean)
        .join(', ');
  return holders.length > 0 || hasWords ? { holders: hasWords ? [parent] : holders, value } : undefined;
}

/** `known`: the recorded labels, folded. With `byPlace`, the first of each two texts in a box counts as a label too. */
export function pairsIn(root: Element, known = new Set<string>(), byPlace = false): Pair[] {
  const leaves = leavesOf(root);
  if (leaves.length > MOST_TEXTS && known.size === 0) return [];
  const texts = new Map(leaves.map((leaf) => [leaf, shownText(leaf)]));
  const keyOf = (leaf: Element): string => fold(bareCaption(texts.get(leaf) ?? ''));
  const isShort = (leaf: Element): boolean =>
    (texts.get(leaf)?.length ?? 0) <= LABEL_CHARS &&
    /\p{L}/u.test(keyOf(leaf)) &&
    !leaf.closest(`a[href], ${BUTTONS}`) &&
    !splitCaption(texts.get(leaf) ?? '');
  const isFirstOfTwo = (leaf: Element): boolean => {
    const anchor = anchorOf(leaf);
    const parts = anchor.parentElement ? childrenOf(anchor.parentElement) : [];
    const at = parts.filter((part) => !part.matches('svg, i, img')).indexOf(anchor);
    return at === 0 ? parts.length <= 3 && !anchor.matches(HEADINGS) : false;
  };
  const signs = new Map(
    leaves
      .filter(isShort)
      .map((leaf) => [leaf, known.has(keyOf(leaf)) ? 'word' : signOf(leaf, texts.get(leaf) ?? '')] as const),
  );
  // A value can read like a label, as "Company" does after "Type", but it is not drawn like one.
  const evident = [...signs].filter(([, sign]) => sign).map(([leaf]) => leaf);
  const isValue = (leaf: Element): boolean => {
    const before = leaves[leaves.indexOf(leaf) - 1];
    if (!before || !evident.includes(before) || leaf.closest('dt, th') || /[:：]$/.test(texts.get(leaf) ?? ''))
      return false;
    const isNext = anchorOf(before).nextElementSibling?.contains(leaf) && !anchorOf(before).matches(HEADINGS);
    return (
      Boolean(isNext) && (styleOf(anchorOf(leaf)) !== styleOf(anchorOf(before)) || !anchorOf(leaf).nextElementSibling)
    );
  };
  const sure = evident.filter((leaf) => !isValue(leaf));
  const styles = new Set(sure.map(styleOf));
  const valueStyles = new Set(
    sure
      .flatMap((leaf) => leaves.slice(leaves.indexOf(leaf) + 1).slice(0, 1))
      .filter((leaf) => !sure.includes(leaf))
      .map(styleOf),
  );
  const isLike = (leaf: Element): boolean =>
    styles.has(styleOf(leaf)) ? !valueStyles.has(styleOf(leaf)) || isFirstOfTwo(leaf) : byPlace && isFirstOfTwo(leaf);
  const labels = [...signs.keys()].filter((leaf) => sure.includes(leaf) || (!isValue(leaf) && isLike(leaf)));
  const pairs: Pair[] = [];
  const add = (text: string, pair: Omit<Pair, 'source'>): void => {
    const caption = bareCaption(text);
    const repeats = pairs.filter(({ source }) => fold(source.replace(/ #\d+$/, '')) === fold(caption)).length;
    pairs.push({ ...pair, source: repeats > 0 ? `${caption} #${repeats + 1}` : caption });
  };
  for (const leaf of leaves) {
    if (pairs.some(({ holders, label }) => holders.some((holder) => holder.contains(leaf) && !holder.contains(label))))
      continue;
    if (labels.includes(leaf)) {
      const found =
        root.contains(anchorOf(leaf).parentElement) &&
        valueAfter(leaf, (at) => labels.some((label) => at.contains(label)));
      if (found) add(texts.get(leaf) ?? '', { ...found, label: leaf, isEvident: signs.get(leaf) === 'word' });
    } else if (!labels.some((label) => leaf.contains(label)) && !leaf.matches(HEADINGS)) {
      for (const { caption, rest } of shownLines(leaf)
        .split('\n')
        .flatMap((line) => splitCaption(line) ?? []))
        if (caption.split(' ').length <= 4)
          add(caption, { label: leaf, holders: [leaf], value: rest, isEvident: true });
    }
  }
  return pairs;
}

export interface PanelPick {
  as: 'panel';
  element: Element;
  pairs: Pair[];
  tiles?: Tiles;
}

/** Names with a city each are a list. A panel has labels that read like labels, or values of many kinds. */
export function isEvidentPanel({ pairs, tiles }: PanelPick): boolean {
  if (tiles) return tiles.isEvident;
  const isMixed = new Set(pairs.map(({ value }) => patternOf(value))).size > 2;
  const isMarked = pairs.every(({ label }) => label.closest('dt') || isBold(label)) && pairs.length <= 20;
  return pairs.filter(({ isEvident }) => isEvident).length * 2 >= pairs.length || (isMixed && isMarked);
}

/** The largest box around the element that is mostly pairs, with no label twice. */
function labelledAround(element: Element): PanelPick | undefined {
  let found: PanelPick | undefined;
  for (const at of lineage(element).slice(0, LEVELS)) {
    if (at.matches('html') || !isVisible(at)) break;
    const leaves = leavesOf(at).filter((leaf) => !leaf.closest(BUTTONS));
    if (leaves.length > MOST_TEXTS) break;
    const stated = pairsIn(at);
    const pairs =
      stated.length > 1 || found?.pairs.some(({ isEvident }) => isEvident) ? stated : pairsIn(at, undefined, true);
    const isIn = (leaf: Element): boolean =>
      pairs.some(({ label, holders }) => [label, ...holders].some((part) => part.contains(leaf)));
    const outside = leaves.filter((leaf) => !isIn(leaf) && !leaf.closest(HEADINGS));
    const isPointedAt = isIn(element) || pairs.some(({ label }) => element.contains(label));
    const isRepeated = pairs.filter(({ source }) => / #\d+$/.test(source)).length * 3 > pairs.length;
    if (isRepeated || (found && outside.length > leaves.length * 0.3)) break;
    const isPanel = pairs.length > Math.max(1, found?.pairs.length ?? 0) && outside.length <= leaves.length * 0.3;
    // It grows by further rows or columns, and not by the page's other captions.
    const kindOf = ({ label }: Pair): string => `${lineage(label).length} ${styleOf(label)}`;
    const kinds = new Set((found?.pairs ?? pairs).map(kindOf));
    if (!pairs.every((pair) => kinds.has(kindOf(pair)))) break;
    if (isPanel && isPointedAt) found = { as: 'panel', element: at, pairs };
  }
  return found;
}

function pairOf({ caption, value }: Tile): Pair {
  const source = bareCaption(caption.text);
  return { source, label: caption.element, holders: [value.element], value: value.text, isEvident: true };
}

export function panelAround(element: Element): PanelPick | undefined {
  const labelled = labelledAround(element);
  const tiles = tilesAround(element, searchedWords());
  // Read as labels, captions that follow their values would each get the next value.
  const outdoes = tiles?.isEvident && (tiles.side === 'after' || !labelled || !isEvidentPanel(labelled));
  if (!tiles || (labelled && !outdoes)) return labelled;
  return { as: 'panel', element: tiles.element, pairs: tiles.tiles.map(pairOf), tiles };
}

/** With `tileCaptions`, the sources are the captions of tiles. */
export function pairsFor(root: Element, sources: string[], tileCaptions?: Side): (Pair | undefined)[] {
  if (tileCaptions) {
    const wanted = sources.map((source) => /^(.*?)(?: #(\d+))?$/s.exec(source)?.slice(1) ?? []);
    const tiles = tilesWith(
      root,
      wanted.map(([caption = '']) => caption),
      tileCaptions,
    );
    return wanted.map(([text = '', nth = '1']) => {
      const tile = tiles.filter(({ caption }) => captionKey(caption.text) === captionKey(text))[Number(nth) - 1];
      return tile && pairOf(tile);
    });
  }
  const pairs = pairsIn(root, new Set(sources.map((source) => fold(source.replace(/ #\d+$/, '')))));
  return sources.map((source) => pairs.find((pair) => fold(pair.source) === fold(source)));
}
