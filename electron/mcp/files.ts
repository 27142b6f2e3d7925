/** The files and pictures of a run, as links, as image content and through resources/read. */
import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import {
  type ContentBlock,
  ErrorCode,
  type ImageContent,
  type ReadResourceResult,
  type ResourceLink,
} from '@modelcontextprotocol/sdk/types.js';
import type { ResultSpec } from '../../shared/results';
import type { Run } from '../../shared/run';
import { filesOf, type RunFile } from '../../shared/shown-results';
import { decodeDownload } from '../formats/text';
import type { CropPicture } from '../host/types';
import { ProtocolError } from './server';

/** In base64 this stays under the 10 MiB that the SDK takes in one message. */
export const RESOURCE_BYTES = 7_000_000;
/** For all pictures of a reply. In base64 this stays under Claude Desktop's 1 MB. */
const PICTURE_BYTES = 650_000;
/** Model providers refuse a longer side. */
const PICTURE_PIXELS = 8000;
const NOT_FOUND = -32002;

/** The room that a row takes in a reply beyond its own text: its link, and for a picture a fifth of the reply. */
export const ROOM_BESIDE_ROW: Partial<Record<ResultSpec['kind'], number>> = { files: 600, pictures: 7000 };

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const MEDIA_TYPES: Record<string, string> = {
  '.csv': 'text/csv',
  '.tsv': 'text/tab-separated-values',
  '.txt': 'text/plain',
  '.md': 'text/markdown',
  '.html': 'text/html',
  '.ics': 'text/calendar',
  '.xml': 'text/xml',
  '.json': 'application/json',
  '.pdf': 'application/pdf',
  '.zip': 'application/zip',
  '.xls': 'application/vnd.ms-excel',
  '.xlsx': `${OFFICE}.spreadsheetml.sheet`,
  '.docx': `${OFFICE}.wordprocessingml.document`,
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
};

const mediaTypeOf = ({ path }: RunFile): string =>
  MEDIA_TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream';
const isText = (mediaType: string): boolean => /^text\/|json$/.test(mediaType);
const uriOf = (run: Run, { result, row }: RunFile): string => `showonce://runs/${run.id}/${result}/${row}`;
const sizeOf = async ({ path }: RunFile): Promise<number | undefined> =>
  (await stat(path).catch(() => undefined))?.size;
const TOO_LARGE = `It is larger than ${RESOURCE_BYTES / 1e6} MB, the most that resources/read gives. Open it by its path.`;
const NOT_INLINE = 'Its text is not in the reply. Read this resource, or open the file by its path.';

export function runIdIn(uri: string): string | undefined {
  return /^showonce:\/\/runs\/(\w{1,100})\//.exec(uri)?.[1];
}

async function linkTo(run: Run, file: RunFile): Promise<ResourceLink[]> {
  const size = await sizeOf(file);
  if (size === undefined) return [];
  const link = { uri: uriOf(run, file), name: file.name, mimeType: mediaTypeOf(file), size };
  const description = size > RESOURCE_BYTES ? TOO_LARGE : size > 0 && !file.text && isText(link.mimeType) && NOT_INLINE;
  return [{ type: 'resource_link', ...link, ...(description && { description }) }];
}

/** The PNG as it is if it may be, or else the largest JPEG of it that fits. */
async function imageOf({ path }: RunFile, mostBytes: number, crop: CropPicture): Promise<ImageContent[]> {
  const png = await readFile(path).catch(() => undefined);
  if (!png || png.length < 24) return [];
  const size = { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
  const scale = Math.min(1, PICTURE_PIXELS / Math.max(size.width, size.height));
  if (scale === 1 && png.length <= mostBytes) {
    return [{ type: 'image', mimeType: 'image/png', data: png.toString('base64') }];
  }
  for (let width = Math.floor(size.width * scale); width >= 1; ) {
    const jpeg = crop(png, size, { x: 0, y: 0, ...size }, width);
    if (jpeg === png) break;
    if (jpeg.length <= mostBytes) return [{ type: 'image', mimeType: 'image/jpeg', data: jpeg.toString('base64') }];
    width = Math.floor(width * 0.9 * Math.sqrt(mostBytes / jpeg.length));
  }
  return [];
}

/** Links and pictures for the files whose rows are in `part`. */
export async function fileContent(run: Run, part: Record<string, unknown>, crop: CropPicture): Promise<ContentBlock[]> {
  const names = run.resultFacts?.specs.filter(({ kind }) => ROOM_BESIDE_ROW[kind]).map(({ name }) => name) ?? [];
  const paths = new Set(names.flatMap((name) => part[name] ?? []).map((row) => (row as { path?: string }).path));
  const files = paths.size === 0 ? [] : filesOf(run).filter(({ path }) => paths.has(path));
  const pictures = files.filter(({ isPicture }) => isPicture);
  const blocks = await Promise.all([
    ...pictures.map((picture) => imageOf(picture, PICTURE_BYTES / pictures.length, crop)),
    ...files.map((file) => linkTo(run, file)),
  ]);
  return blocks.flat();
}

function textIn(bytes: Buffer, mediaType: string): string | undefined {
  const text = isText(mediaType) ? decodeDownload(bytes) : undefined;
  // Escapes can make a text longer than its base64.
  return Buffer.byteLength(JSON.stringify(text ?? '')) <= (RESOURCE_BYTES * 4) / 3 ? text : undefined;
}

/** `run` is the one that the address names, if a client may see it. */
export async function readRunFile(run: Run | undefined, uri: string): Promise<ReadResourceResult> {
  const file = run && filesOf(run).find((each) => uriOf(run, each) === uri);
  if (!file) throw new ProtocolError(NOT_FOUND, 'No run has given a file with that address.');
  if (((await sizeOf(file)) ?? 0) > RESOURCE_BYTES) throw new ProtocolError(ErrorCode.InvalidParams, TOO_LARGE);
  const bytes = await readFile(file.path).catch(() => {
    throw new ProtocolError(NOT_FOUND, `“${file.name}” has been moved or deleted since the run.`);
  });
  const mimeType = mediaTypeOf(file);
  const text = file.text || textIn(bytes, mimeType);
  return { contents: [{ uri, mimeType, ...(text === undefined ? { blob: bytes.toString('base64') } : { text }) }] };
}
