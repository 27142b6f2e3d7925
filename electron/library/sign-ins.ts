import type { Database } from 'better-sqlite3';
import type { Flow } from '../../shared/flow';
import type { Step } from '../../shared/steps';
import type { Session } from '../browser/session';
import type { Vault } from './vault';

/** The account is empty where nobody was seen to sign in. */
export interface SignInKey {
  site: string;
  account: string;
}

export interface Secret {
  value: string;
  /** The only origin on which it may be typed. */
  site: string;
}

export interface Secrets {
  byName: Record<string, Secret>;
  /** Values that the site turned down. They are not tried again, since that locks accounts. */
  refused: string[];
}

/** How to sign in. A flow that is recorded while signed in takes a copy. */
export interface Procedure {
  steps: Step[];
  sites: string[];
}

export interface SignIn extends SignInKey {
  procedure?: Procedure;
  secrets: Secrets;
  session?: Session;
  revision: number;
}

interface SignInRow extends SignInKey {
  procedure: string | null;
  secrets: Buffer | null;
  session: Buffer | null;
  revision: number;
}

export function signInSite(origin: string): string {
  return origin.replace('://www.', '://');
}

export function signInKeyOf(flow: Flow): SignInKey {
  return { site: signInSite(flow.sites[0] ?? ''), account: flow.signIn?.account ?? '' };
}

/** Each site's sessions and secrets, encrypted. */
export class SignInStore {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
  ) {}

  /** An empty one if nothing is stored. */
  get({ site, account }: SignInKey): SignIn {
    const sql = 'SELECT * FROM sign_ins WHERE site = ? AND account = ?';
    const row = this.db.prepare<[string, string], SignInRow>(sql).get(site, account);
    return {
      site,
      account,
      revision: row?.revision ?? 0,
      procedure: row?.procedure ? (JSON.parse(row.procedure) as Procedure) : undefined,
      secrets: (row?.secrets && this.vault.unseal<Secrets>(row.secrets)) || { byName: {}, refused: [] },
      session: row?.session ? this.vault.unseal<Session>(row.session) : undefined,
    };
  }

  /** The sign-in that a new recording on this site starts from. */
  latest(site: string): SignIn {
    const sql = "SELECT account FROM sign_ins WHERE site = ? ORDER BY account = '', recorded_at DESC LIMIT 1";
    return this.get({ site, account: this.db.prepare<[string], string>(sql).pluck().get(site) ?? '' });
  }

  /** Stores what a recording found. What it did not find stays as it was. */
  saveRecorded(
    key: SignInKey,
    found: { procedure?: Procedure; secrets: Record<string, Secret>; session?: Session },
  ): void {
    const old = this.get(key);
    const retyped = Object.values(found.secrets).map((secret) => secret.value);
    const procedure = found.procedure ?? old.procedure;
    const secrets: Secrets = {
      byName: { ...old.secrets.byName, ...found.secrets },
      refused: old.secrets.refused.filter((value) => !retyped.includes(value)),
    };
    const session = found.session ?? old.session;
    this.db
      .prepare('INSERT OR REPLACE INTO sign_ins VALUES (?, ?, ?, ?, ?, ?, ?)')
      .run(
        key.site,
        key.account,
        procedure ? JSON.stringify(procedure) : null,
        this.vault.seal(secrets),
        session ? this.vault.seal(session) : null,
        old.revision + 1,
        Date.now(),
      );
  }

  /** Stores what a run found, unless a recording has replaced the sign-in since the run began. */
  update(signIn: SignIn, column: 'secrets' | 'session', value: Secrets | Session): void {
    this.db
      .prepare(`INSERT INTO sign_ins (site, account, ${column}, revision, recorded_at) VALUES (?, ?, ?, ?, 0)
        ON CONFLICT DO UPDATE SET ${column} = excluded.${column} WHERE revision = excluded.revision`)
      .run(signIn.site, signIn.account, this.vault.seal(value), signIn.revision);
  }
}
