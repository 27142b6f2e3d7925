/**
 * Sets and removes one member of a JSON text that may have comments, and leaves every other character alone.
 * jsonc-parser's own `modify` lays out the neighbours afresh, and removes their comments with the member.
 */
import { createScanner, type Node } from 'jsonc-parser';
import { treeOf } from './json-tree';

/** The last of that name, which is the one that a JSON reader keeps. */
function memberOf(object: Node | undefined, key: string): Node | undefined {
  return object?.type === 'object' ? object.children?.findLast((each) => each.children?.[0]?.value === key) : undefined;
}

export function nodeAt(root: Node | undefined, path: string[]): Node | undefined {
  return path.reduce((node, key) => memberOf(node, key)?.children?.[1], root);
}

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);
const lineStart = (text: string, at: number): number =>
  Math.max(text.lastIndexOf('\n', at), text.lastIndexOf('\r', at)) + 1;
const indentAt = (text: string, at: number): string => /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';
const lineEnd = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';
const indentUnit = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

function written(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEnd(text) + indent);
}

/** Where the first token at or after `from` starts. Comments and space are passed over. */
function nextToken(text: string, from: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return scanner.getTokenOffset();
}

/** It goes first, where it needs no comma on somebody else's line. */
function insert(text: string, object: Node, key: string, value: unknown): string {
  const [first] = object.children ?? [];
  const [open, close] = [object.offset + 1, endOf(object) - 1];
  const name = JSON.stringify(key);
  const outer = indentAt(text, object.offset);
  const indent = first ? indentAt(text, first.offset) : outer + indentUnit(text);
  const member = `${lineEnd(text)}${indent}${name}: ${written(text, value, indent)}`;
  if (!first && !text.slice(open, close).trim()) return splice(text, open, close, member + lineEnd(text) + outer);
  // A comment on the brace's own line stays there.
  const lineRest = /^[ \t]*(\/\/[^\r\n]*)?(?=[\r\n])/.exec(text.slice(open, close));
  if (!lineRest) return splice(text, open, open, `${name}:${JSON.stringify(value)}${first ? ',' : ''}`);
  const at = open + lineRest[0].length;
  return splice(text, at, at, first ? `${member},` : member);
}

/** Objects on the way are made, or take the place of what is there. */
export function setMember(text: string, path: string[], value: unknown): string {
  const root = treeOf(text);
  if (!root) {
    const eol = lineEnd(text);
    return setMember(`${text}${/(^|[\r\n])$/.test(text) ? '' : eol}{}${eol}`, path, value);
  }
  const node = nodeAt(root, path);
  if (node) return splice(text, node.offset, endOf(node), written(text, value, indentAt(text, node.offset)));
  const [above, key = ''] = [path.slice(0, -1), path.at(-1)];
  const parent = nodeAt(root, above);
  return parent?.type === 'object' ? insert(text, parent, key, value) : setMember(text, above, { [key]: value });
}

/** Removes every member of that name, since an earlier one would take the last one's place. */
export function removeMember(text: string, path: string[]): string {
  const member = nodeAt(treeOf(text), path)?.parent;
  const object = member?.parent;
  if (!member || !object) return text;
  const siblings = object.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const after = nextToken(text, endOf(member));
  const hasComma = text[after] === ',';
  let rest = hasComma ? splice(text, after, after + 1) : text;
  const leading = /(\r\n?|\n)[ \t]*$/.exec(text.slice(previous ? endOf(previous) : object.offset, member.offset));
  const fillsLines = leading && /^[ \t]*[\r\n]/.test(rest.slice(endOf(member)));
  rest = splice(rest, member.offset - (fillsLines ? leading[0].length : 0), endOf(member));
  if (!hasComma && previous) {
    const comma = nextToken(rest, endOf(previous));
    rest = splice(rest, comma, comma + 1);
  }
  const [open, close] = [object.offset + 1, endOf(object) - 1 - (text.length - rest.length)];
  if (!rest.slice(open, close).trim()) rest = splice(rest, open, close);
  return removeMember(rest, path);
}
