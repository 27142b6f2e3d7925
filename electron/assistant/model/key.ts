import { modelBase } from '../../../shared/model-address';
import { AppError } from '../../../shared/problem';
import type { Library } from '../../library/library';

const STORED_AS = 'modelKey';
const MAX_KEY_CHARS = 8000;

/** The endpoint's key, sealed together with the server that it was given for, and never sent to another. */
export class ModelKey {
  constructor(private readonly library: Pick<Library, 'settings' | 'vault'>) {}

  get(): string | undefined {
    const stored = this.library.settings.read(STORED_AS);
    if (typeof stored !== 'string') return undefined;
    const kept = this.library.vault.unseal<{ origin: string; key: string }>(Buffer.from(stored, 'base64'));
    return kept && kept.origin === this.origin() ? kept.key : undefined;
  }

  set(typed: string): void {
    const { settings, vault } = this.library;
    const key = typed.trim().replace(/^Bearer\s+/i, '');
    const origin = this.origin();
    if (key && !origin)
      throw new AppError('usage', 'Give the model’s address first. A key is kept for one server only.');
    if (key.length > MAX_KEY_CHARS || /[^!-~]/.test(key)) {
      throw new AppError('usage', 'That is not a key: it is too long, or holds a space or an unusual character.', {
        advice: 'Copy it again from your provider.',
      });
    }
    settings.write(STORED_AS, key ? vault.seal({ origin, key }).toString('base64') : null);
  }

  private origin(): string | undefined {
    const { modelAddress } = this.library.settings.all();
    return modelAddress ? modelBase(modelAddress).origin : undefined;
  }
}
