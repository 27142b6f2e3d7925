/** Looking for planted secrets in bytes and in pictures. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { electronPath, ROOT } from '../support/cli';
import { html } from './site';

export type Haystacks = [place: string, bytes: Buffer][];

/** Any URL-encoding leaves the secret's first word as it is, so that word stands for them all. Names lose their capitals. */
function spellingsOf(secret: string): string[] {
  const [word = secret] = secret.split(/\W/);
  const inBase64 = ['', '.', '..'].map((before) =>
    Buffer.from(before + word)
      .toString('base64')
      .slice(4, -4),
  );
  return [word, Buffer.from(word, 'utf16le').toString('latin1').slice(0, -1), ...inBase64].map((text) =>
    text.toLowerCase(),
  );
}

/** Each place that holds a secret, with the text around it. */
export function leaksIn(haystacks: Haystacks, secrets: string[]): string[] {
  const spellings = secrets.flatMap(spellingsOf);
  return haystacks.flatMap(([place, bytes]) => {
    const text = `${place}\n${bytes.toString('latin1')}`.toLowerCase();
    const found = spellings.map((spelling) => text.indexOf(spelling)).filter((at) => at >= 0);
    return found.map((at) => `${place}: ${text.slice(Math.max(0, at - 60), at + 40)}`);
  });
}

/** A running browser removes files of its own at any time. */
function unlessGone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

export function filesIn(folder: string): Haystacks {
  return unlessGone(() => readdirSync(folder, { withFileTypes: true })).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesIn(path);
    return entry.isFile() ? unlessGone((): Haystacks => [[path, readFileSync(path)]]) : [];
  });
}

/** Every picture in the library. SQLite needs Electron's Node. */
export function storedPictures(home: string): Buffer[] {
  const script = `const db = require('better-sqlite3')(process.argv[1], { readonly: true });
    require('fs').writeFileSync(process.argv[2], db.prepare('SELECT hex(jpeg) FROM pictures').pluck().all().join());`;
  const list = join(home, '..', 'pictures.hex');
  execFileSync(electronPath(), ['-e', script, join(home, 'library.sqlite'), list], {
    cwd: ROOT,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  });
  return readFileSync(list, 'utf8')
    .split(',')
    .filter(Boolean)
    .map((hex) => Buffer.from(hex, 'hex'));
}

const LOUD =
  'font:bold 120px/120px sans-serif;color:red;white-space:nowrap;height:120px;border:0;padding:0;outline:0;background:none;display:block';

/** Shows only the top of large red text, which letters reach and the dots of a mask do not. So any red is a leak. */
export function loud(text: string, fieldAttributes?: string): string {
  const inner =
    fieldAttributes === undefined
      ? `<div style="${LOUD}">${html(text)}</div>`
      : `<input style="${LOUD};width:600px" ${fieldAttributes} value="${html(text)}">`;
  return `<div style="height:32px;width:600px;overflow:clip">${inner}</div>`;
}

/** `page` is any page, to decode the picture in. */
export function hasRed(page: Page, picture: Buffer): Promise<boolean> {
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas?.drawImage(image, 0, 0);
    const data = canvas?.getImageData(0, 0, image.width, image.height).data ?? [];
    for (let at = 0; at < data.length; at += 4) {
      const [red = 0, green = 0, blue = 0] = [data[at], data[at + 1], data[at + 2]];
      // The ring around a healed element is orange.
      if (red - green > 130 && green - blue < 35) return true;
    }
    return false;
  }, picture.toString('base64'));
}
