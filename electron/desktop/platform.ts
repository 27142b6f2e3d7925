import { nativeImage, net, safeStorage } from 'electron';
import { version } from '../../package.json';
import type { CropPicture, Keychain, Platform } from '../host/types';

const THUMBNAIL_QUALITY = 80;

/** Electron 41 has only the synchronous methods, which later versions deprecate. */
const hasAsyncStorage = (): boolean => typeof safeStorage.encryptStringAsync === 'function';

const keychain: Keychain = {
  async isAvailable() {
    // `basic_text` encrypts with a key that is the same on every computer.
    if (process.platform === 'linux' && ['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend())) {
      return false;
    }
    return hasAsyncStorage() ? safeStorage.isAsyncEncryptionAvailable() : safeStorage.isEncryptionAvailable();
  },
  async encrypt(text) {
    return hasAsyncStorage() ? safeStorage.encryptStringAsync(text) : safeStorage.encryptString(text);
  },
  async decrypt(data) {
    return hasAsyncStorage() ? (await safeStorage.decryptStringAsync(data)).result : safeStorage.decryptString(data);
  },
};

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, Math.round(value)));

const cropPicture: CropPicture = (jpeg, viewport, area, width) => {
  const image = nativeImage.createFromBuffer(jpeg);
  if (image.isEmpty()) return jpeg;
  const size = image.getSize();
  const scale = size.width / viewport.width;
  const x = clamp(area.x * scale, 0, size.width - 1);
  const y = clamp(area.y * scale, 0, size.height - 1);
  const part = image.crop({
    x,
    y,
    width: clamp((area.x + area.width) * scale - x, 1, size.width - x),
    height: clamp((area.y + area.height) * scale - y, 1, size.height - y),
  });
  const cut = part.getSize();
  if (cut.width <= width) return part.toJPEG(THUMBNAIL_QUALITY);
  const height = clamp((cut.height * width) / cut.width, 1, cut.height);
  return part.resize({ width, height, quality: 'good' }).toJPEG(THUMBNAIL_QUALITY);
};

/** The keychain works only after Electron's `ready`. */
export function createPlatform(home: string, distDir: string): Platform {
  return { home, version, distDir, keychain, cropPicture, fetch: (url, init) => net.fetch(url, init) };
}
