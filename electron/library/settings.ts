import { randomBytes } from 'node:crypto';
import type { Database, Statement } from 'better-sqlite3';
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { SETTING_RULES, Settings } from '../../shared/settings';
import type { Vault } from './vault';

const KEYS = Settings.keyof().options;

/** The command line gives every value as text. */
function fromText(value: unknown): unknown {
  if (value === 'true' || value === 'false') return value === 'true';
  return typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
}

/** A value that is missing or wrong gives way to the default. */
function parseSettings(text: string): Settings {
  const stored = JSON.parse(text) as Record<string, string | undefined>;
  const storedValue = (key: keyof Settings): unknown => stored[key] && JSON.parse(stored[key]);
  return Settings.parse(
    Object.fromEntries(KEYS.map((key) => [key, Settings.shape[key].safeParse(storedValue(key)).data])),
  );
}

export class SettingStore {
  /** Each call reads the settings several times, so they are checked again only when the stored text differs. */
  private last?: { text: string; settings: Settings };
  private readAll?: Statement<[], string>;

  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
  ) {}

  all(): Settings {
    this.readAll ??= this.db
      .prepare<[], string>(`SELECT json_group_object(key, value) FROM settings WHERE key IN ('${KEYS.join("', '")}')`)
      .pluck();
    const text = this.readAll.get() ?? '{}';
    if (text !== this.last?.text) this.last = { text, settings: parseSettings(text) };
    return { ...this.last.settings };
  }

  set(name: string, value: unknown): Settings {
    const key = KEYS.find((known) => known === name);
    if (!key) {
      throw new AppError('usage', `There is no setting named ${quoteList([name])}.`, {
        advice: `The settings are ${quoteList(KEYS)}.`,
      });
    }
    const parsed = Settings.shape[key].safeParse(fromText(value ?? null));
    if (!parsed.success) throw new AppError('usage', `The setting “${key}” must be ${SETTING_RULES[key]}.`);
    this.write(key, parsed.data);
    return this.all();
  }

  /** A value that ShowOnce keeps for itself, outside the user's settings. */
  read(key: string): unknown {
    const text = this.db.prepare<[string], string>('SELECT value FROM settings WHERE key = ?').pluck().get(key);
    return text === undefined ? undefined : JSON.parse(text);
  }

  write(key: string, value: unknown): void {
    this.db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(key, JSON.stringify(value));
  }

  /** A random text that is made once and kept encrypted. */
  token(key: string): string {
    const stored = this.read(key);
    const kept = typeof stored === 'string' ? this.vault.unseal<string>(Buffer.from(stored, 'base64')) : undefined;
    if (kept) return kept;
    const token = randomBytes(32).toString('base64url');
    this.write(key, this.vault.seal(token).toString('base64'));
    return token;
  }
}
