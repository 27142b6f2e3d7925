/** Finds the texts for people in a source file. docs/languages.md describes what counts as one. */
import { parseSync } from 'vite';

/**
 * A text is a tree. Each `a ? 'x' : 'y'` in it is a fork, so that every leaf is a whole sentence.
 * @typedef {{ key: string, before: string, after: string, holes: Node[] }} Leaf
 * @typedef {Leaf | { test: Node, yes: Wording, no: Wording }} Wording
 * @typedef {{ start: number, end: number, wording: Wording, place: 'code' | 'attribute' | 'children' | 'given' }} Found
 * @typedef {{ type: string, start: number, end: number, [field: string]: unknown }} Node
 */

const MOST_FORKS = 3;
const CODE_CALLS =
  /^(require|RegExp|Error|TypeError|matches|closest|querySelector(All)?|queryAll|includes|startsWith|endsWith|indexOf|split|has|get|prepare|exec|pragma|locator|addStyles|matchMedia|debug|info|warn|fatal|spawn(Sync)?|execFile(Sync)?|setHeader|describe|meta)$/;
const CODE_NAMES =
  /^(className|class|style|key|id|role|rel|d|accelerator|details|data-.*|aria-(keyshortcuts|controls|describedby|labelledby))$/;
const CODE =
  /^(SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|PRAGMA|WHERE|AND|Bearer|Basic) |=>|[\w)]; *\n|\[[\w-]+[=\]]|:not\(|\w\(\)|\dpx\b|\}px\b|<\/\w|\\[bsdp]|^[\w/+.-]+; \w+=/;

const isString = (node) => node.type === 'Literal' && typeof node.value === 'string';
const isWritten = (node) =>
  isString(node) ||
  node.type === 'TemplateLiteral' ||
  (node.type === 'ConditionalExpression' && (isWritten(node.consequent) || isWritten(node.alternate)));
const nameOf = (node) => node?.property?.name ?? node?.name?.name ?? node?.name ?? node?.value;

/** @returns {(string | Node)[]} */
function piecesOf(node) {
  if (isString(node)) return [node.value];
  if (node.type !== 'TemplateLiteral') return [node];
  return node.quasis.flatMap((quasi, at) => [
    quasi.value.cooked,
    ...(quasi.tail ? [] : piecesOf(node.expressions[at])),
  ]);
}

/** @returns {Wording} */
function wordingOf(pieces, forks = MOST_FORKS) {
  const at = forks > 0 ? pieces.findIndex((piece) => piece.type === 'ConditionalExpression' && isWritten(piece)) : -1;
  if (at >= 0) {
    const { test, consequent, alternate } = pieces[at];
    const taking = (branch) => wordingOf(pieces.toSpliced(at, 1, ...piecesOf(branch)), forks - 1);
    return { test, yes: taking(consequent), no: taking(alternate) };
  }
  const holes = pieces.filter((piece) => typeof piece !== 'string');
  const whole = pieces.map((piece) => (typeof piece === 'string' ? piece : `{${holes.indexOf(piece)}}`)).join('');
  const [, before, key, after] = /^(\s*)(.*?)(\s*)$/s.exec(whole);
  return { key, before, after, holes };
}

/** @returns {Leaf[]} */
export const leavesOf = (wording) => ('key' in wording ? [wording] : [wording.yes, wording.no].flatMap(leavesOf));

export const hasWords = (key) => /[a-z]{2}|\} s$/i.test(key);

/** One word counts only where `isShown`, and only with a capital, since 'done' is as likely to be a status. */
function readsAsText({ key, before, after }, isShown) {
  if (!hasWords(key) || CODE.test(key)) return false;
  if (/[a-z}”][,.:;]? +[a-z\d{“(]/i.test(key)) return /(^|[ “(])[A-Za-z][a-z’]*([ ,.:?…”)]|$)/.test(key);
  return /^&?[A-Z][a-z]+(-[a-z]+)?[.…?:]?$/.test(key)
    ? isShown || /[.…]$/.test(key)
    : before + after === ' ' && isShown;
}

/** Whether the node stands where only a program reads it. */
function isCode(node, parent) {
  if (/^(Import|ExportAll|TS(Literal|Import|Module)|TaggedTemplate)/.test(parent.type)) return true;
  if (parent.type === 'BinaryExpression') return parent.operator !== '+';
  if (parent.type === 'SwitchCase') return parent.test === node;
  if (parent.type === 'MemberExpression') return parent.property === node;
  if (parent.type === 'Property') return parent.key === node || CODE_NAMES.test(nameOf(parent.key));
  if (parent.type === 'JSXAttribute') return CODE_NAMES.test(nameOf(parent));
  if (!parent.arguments?.includes(node)) return false;
  const name = nameOf(parent.callee);
  if (/^replace(All)?$/.test(name)) return parent.arguments[0] === node;
  return CODE_CALLS.test(name) || /^(log|console)$/.test(nameOf(parent.callee.object));
}

/** A list that values are looked up in, such as the names of keys. */
const isLookedUp = (parent) => /^(includes|Set|enum)$/.test(nameOf(parent.callee ?? parent));

/** JSX drops the white space around a line break. */
const jsxText = ({ value }) =>
  value
    .replace(/^\s*\n\s*|\s*\n\s*$/g, '')
    .replace(/\s*\n\s*/g, ' ')
    .replaceAll('&amp;', '&');

/** The run of children that makes a sentence. An icon or a block beside it, with no space between, is left out. */
function sentenceIn(children) {
  const parts = children
    .filter((child) => child.expression?.type !== 'JSXEmptyExpression')
    .map((child) => ({
      child,
      pieces: child.type === 'JSXText' ? [jsxText(child)] : piecesOf(child.expression ?? child),
    }))
    .filter(({ pieces }) => pieces[0] !== '' || pieces.length > 1);
  const isText = ({ child, pieces }) => child.type === 'JSXText' && pieces[0].trim() !== '';
  if (!parts.some((part) => isText(part) && hasWords(part.pieces[0]))) return undefined;
  let [first, last] = [parts.findIndex(isText), parts.findLastIndex(isText)];
  if (first > 0 && /^[\s,.:]/.test(parts[first].pieces[0])) first--;
  if (last < parts.length - 1 && /[\s“(]$/.test(parts[last].pieces[0])) last++;
  const run = parts.slice(first, last + 1);
  return { start: run[0].child.start, end: run.at(-1).child.end, pieces: run.flatMap(({ pieces }) => pieces) };
}

/**
 * @param {boolean} isShown whether the file is part of the interface, and not of the host
 * @returns {Found[]} outer texts before those in their holes
 */
export function findTexts(path, source, isShown) {
  const found = [];
  const add = ({ start, end }, wording, place) => {
    found.push({ start, end, wording, place });
    const inside = (part) => ('key' in part ? part.holes : [part.test, ...inside(part.yes), ...inside(part.no)]);
    for (const node of new Set(inside(wording))) visit(node, { type: 'Hole' });
  };
  function visit(node, parent) {
    if (node.elements?.every((item) => item && isString(item)) && isLookedUp(parent)) return;
    if (isCode(node, parent) && (isWritten(node) || parent.type === 'JSXAttribute')) return;
    if (isString(node) || node.type === 'TemplateLiteral') {
      const wording = wordingOf(piecesOf(node));
      const callee = parent.arguments && nameOf(parent.callee);
      if (callee === 'count' && isString(node))
        return add(node, wordingOf([parent.arguments[0], ` ${node.value}s`]), 'given');
      // A notice goes to the host, which stores it.
      if (callee === 'translate' || callee === 'notice') return add(node, wording, 'given');
      if (leavesOf(wording).some((leaf) => readsAsText(leaf, isShown)))
        return add(node, wording, parent.type === 'JSXAttribute' ? 'attribute' : 'code');
    }
    const sentence = node.children && sentenceIn(node.children);
    if (sentence) add(sentence, wordingOf(sentence.pieces), 'children');
    for (const child of Object.values(node).flat()) {
      if (typeof child?.type !== 'string') continue;
      if (!sentence || child.end <= sentence.start || child.start >= sentence.end) visit(child, node);
    }
  }
  visit(parseSync(path, source, { preserveParens: false }).program, { type: 'File' });
  return found;
}
