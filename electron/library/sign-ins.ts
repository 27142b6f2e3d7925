import type { Database } from 'better-sqlite3';
import { shortAddress } from '../../shared/address';
import type { Flow } from '../../shared/flow';
import { quoteList } from '../../shared/inputs';
import { type SignInKey, signInSite } from '../../shared/operations/sign-ins';
import { AppError } from '../../shared/problem';
import { ONE_TIME_CODE } from '../../shared/secret-names';
import type { Step } from '../../shared/steps';
import type { Session } from '../browser/session';
import { isKeyRefused, signInKeyOf } from '../replay/sign-in-key';
import type { Vault } from './vault';

export { isKeyRefused, type SignInKey, signInKeyOf, signInSite };

export interface Secret {
  value: string;
  /** The only origin on which it may be typed. */
  site: string;
  /** The name that goes with it in the browser's own prompt. */
  account?: string;
}

export interface Secrets {
  byName: Record<string, Secret>;
  /** Values that the site turned down. They are not tried again, since that locks accounts. */
  refused: string[];
  /** The authenticator's key, as an otpauth:// link. A refused code puts its key into `refused`. */
  totp?: string;
  /** The last one-time code that was sent. Sites take each only once. */
  spentCode?: string;
}

/** How to sign in. A flow that is recorded while signed in takes a copy. */
export interface Procedure {
  steps: Step[];
  sites: string[];
  /** It was recorded to mend the sign-in, so flows use it in place of their copies. */
  isRenewed?: boolean;
}

export interface SignIn extends SignInKey {
  procedure?: Procedure;
  secrets: Secrets;
  session?: Session;
  revision: number;
  /** When a person last signed in or changed it. 0 if only runs have stored anything. */
  savedAt: number;
  /** It was sealed with another key, as in a backup from another computer. */
  isUnreadable?: boolean;
}

interface SignInRow extends SignInKey {
  procedure: string | null;
  secrets: Buffer | null;
  session: Buffer | null;
  revision: number;
  recorded_at: number;
}

/** A forgotten sign-in leaves its revision behind, so that a run under way cannot bring it back. */
const IS_STORED = 'coalesce(procedure, secrets, session) IS NOT NULL';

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
    const secrets = row?.secrets ? this.vault.unseal<Secrets>(row.secrets) : undefined;
    const session = row?.session ? this.vault.unseal<Session>(row.session) : undefined;
    return {
      site,
      account,
      revision: row?.revision ?? 0,
      savedAt: row?.recorded_at ?? 0,
      procedure: row?.procedure ? (JSON.parse(row.procedure) as Procedure) : undefined,
      secrets: secrets ?? { byName: {}, refused: [] },
      session,
      isUnreadable: row?.secrets ? !secrets : !!row?.session && !session,
    };
  }

  /** The one that was saved last comes first, and those without an account come last. */
  keys(): SignInKey[] {
    const sql = `SELECT site, account FROM sign_ins WHERE ${IS_STORED} ORDER BY account = '', recorded_at DESC`;
    return this.db.prepare<[], SignInKey>(sql).all();
  }

  /** The sign-in that a new recording on this site starts from, unless the person chooses. */
  latest(site: string): SignIn {
    return this.get(this.keys().find((key) => key.site === site) ?? { site, account: '' });
  }

  /** With an account of null, an empty one. */
  toStartFrom(site: string, account?: string | null): SignIn {
    if (account === undefined) return this.latest(site);
    if (account === null) return { site, account: '', secrets: { byName: {}, refused: [] }, revision: 0, savedAt: 0 };
    const saved = this.keys().flatMap((key) => (key.site === site ? key.account : []));
    if (saved.includes(account)) return this.get({ site, account });
    const named = saved.filter(Boolean);
    throw new AppError('usage', `No sign-in as ${quoteList([account])} is saved for ${shortAddress(site)}.`, {
      advice: `${named.length > 0 ? `Choose one of ${quoteList(named)}, or start` : 'Start'} signed out.`,
    });
  }

  /** The flow as it runs now. Its saved versions keep the steps that they signed in with when recorded. */
  withRenewal(flow: Flow): Flow {
    if (!flow.signIn) return flow;
    const { site, account } = signInKeyOf(flow);
    const sql = "SELECT procedure FROM sign_ins WHERE site = ? AND account = ? AND procedure ->> 'isRenewed'";
    const text = this.db.prepare<[string, string], string>(sql).pluck().get(site, account);
    if (!text) return flow;
    const { steps, sites } = JSON.parse(text) as Procedure;
    return { ...flow, signIn: { account, steps }, sites: [...new Set([...flow.sites, ...sites])] };
  }

  /** Stores what a recording found, or what a person gave. The rest stays as it was. */
  saveRecorded(
    key: SignInKey,
    found: { procedure?: Procedure; secrets: Record<string, Secret>; session?: Session },
  ): void {
    const old = this.get(key);
    const { [ONE_TIME_CODE]: code, ...byName } = found.secrets;
    const retyped = Object.values(byName).map((secret) => secret.value);
    this.replace({
      ...old,
      procedure: found.procedure ? { isRenewed: old.procedure?.isRenewed, ...found.procedure } : old.procedure,
      secrets: {
        ...old.secrets,
        byName: { ...old.secrets.byName, ...byName },
        refused: old.secrets.refused.filter((value) => !retyped.includes(value)),
        spentCode: code?.value ?? old.secrets.spentCode,
      },
      session: found.session ?? old.session,
    });
  }

  /** Without a link, the authenticator is removed. */
  setAuthenticator(key: SignInKey, totp?: string): void {
    const old = this.get(key);
    const refused = old.secrets.refused.filter((value) => value !== totp && value !== old.secrets.totp);
    this.replace({ ...old, secrets: { ...old.secrets, totp, refused } });
  }

  /** It has just worked, so earlier failures no longer count. */
  markChecked({ site, account }: SignInKey): void {
    this.db
      .prepare('UPDATE sign_ins SET recorded_at = ? WHERE site = ? AND account = ?')
      .run(Date.now(), site, account);
  }

  forget({ site, account }: SignInKey): void {
    this.db
      .prepare(`INSERT INTO sign_ins (site, account, revision, recorded_at) VALUES (?, ?, 1, ?)
        ON CONFLICT DO UPDATE SET procedure = NULL, secrets = NULL, session = NULL,
          revision = revision + 1, recorded_at = excluded.recorded_at`)
      .run(site, account, Date.now());
  }

  /** Stores what a run found, unless a person has changed the sign-in since the run began. */
  update(signIn: SignIn, column: 'secrets' | 'session', value: Secrets | Session): void {
    this.db
      .prepare(`INSERT INTO sign_ins (site, account, ${column}, revision, recorded_at) VALUES (?, ?, ?, ?, 0)
        ON CONFLICT DO UPDATE SET ${column} = excluded.${column} WHERE revision = excluded.revision`)
      .run(signIn.site, signIn.account, this.vault.seal(value), signIn.revision);
  }

  /** Notes what the site made of a secret. That stays true if the sign-in was changed meanwhile, unless it is forgotten. */
  amend(known: SignIn, change: (secrets: Secrets) => Secrets): void {
    const now = this.get(known);
    const isForgotten = now.revision !== known.revision && !now.session && Object.keys(now.secrets.byName).length === 0;
    if (!isForgotten) this.update(now, 'secrets', change(now.secrets));
  }

  private replace({ site, account, procedure, secrets, session, revision }: SignIn): void {
    this.db
      .prepare(`INSERT OR REPLACE INTO sign_ins (site, account, procedure, secrets, session, revision, recorded_at)
        VALUES (?, ?, ?, ?, ?, ?, ?)`)
      .run(
        site,
        account,
        procedure ? JSON.stringify(procedure) : null,
        this.vault.seal(secrets),
        session ? this.vault.seal(session) : null,
        revision + 1,
        Date.now(),
      );
  }
}
