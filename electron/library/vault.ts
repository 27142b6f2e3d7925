import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { AppError, messageOf } from '../../shared/problem';
import type { SystemInfo } from '../../shared/views';
import type { Keychain } from '../host/types';

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const KeyFile = z.object({ protection: z.enum(['keychain', 'file']), key: z.base64() });

async function createKeyFile(file: string, keychain: Keychain): Promise<void> {
  const key = randomBytes(KEY_BYTES).toString('base64');
  const content: z.infer<typeof KeyFile> = (await keychain.isAvailable())
    ? { protection: 'keychain', key: (await keychain.encrypt(key)).toString('base64') }
    : { protection: 'file', key };
  writeFileSync(`${file}.new`, JSON.stringify(content), { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

/** Encrypts sessions, passwords and the HTTP token with the data folder's key. */
export class Vault {
  private constructor(
    readonly protection: SystemInfo['keyProtection'],
    private readonly key: Buffer | AppError,
  ) {}

  /** A key that cannot be opened gives a locked vault. It is never replaced. */
  static async open(file: string, keychain: Keychain): Promise<Vault> {
    if (!existsSync(file)) await createKeyFile(file, keychain);
    try {
      const stored = KeyFile.parse(JSON.parse(readFileSync(file, 'utf8')));
      const text =
        stored.protection === 'file' ? stored.key : await keychain.decrypt(Buffer.from(stored.key, 'base64'));
      const key = Buffer.from(text, 'base64');
      if (key.length !== KEY_BYTES) throw new Error('The key has the wrong length.');
      return new Vault(stored.protection, key);
    } catch (error) {
      const locked = new AppError('locked', 'ShowOnce cannot unlock the key that protects its saved sign-ins.', {
        advice: `Unlock the system keychain and start ShowOnce again. The key in ${file} was left as it is.`,
        // A parser's message can quote the file.
        details: error instanceof SyntaxError ? 'The key file is not valid JSON.' : messageOf(error),
      });
      return new Vault('locked', locked);
    }
  }

  /** Throws if the vault is locked. */
  requireKey(): Buffer {
    if (this.key instanceof AppError) throw this.key;
    return this.key;
  }

  seal(value: unknown): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.requireKey(), nonce);
    const body = Buffer.concat([cipher.update(JSON.stringify(value), 'utf8'), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), body]);
  }

  /** Undefined for data sealed with another key, as in a library copied without its key file. */
  unseal<T>(sealed: Buffer): T | undefined {
    const key = this.requireKey();
    try {
      const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const body = Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
      return JSON.parse(body.toString('utf8')) as T;
    } catch {
      return undefined;
    }
  }
}
