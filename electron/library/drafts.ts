import type { Database } from 'better-sqlite3';
import type { Flow } from '../../shared/flow';
import type { Session } from '../browser/session';
import type { Insertion } from '../recorder/insertion';
import type { Backlog } from './backlog';
import type { Procedure, Secret, SignInKey } from './sign-ins';
import type { Vault } from './vault';

/** Everything that a recording has found so far. */
export interface Draft {
  flow: Flow;
  /** Picture ids by step id. */
  thumbnails: Record<string, string>;
  /** Set if the person signed in. */
  procedure?: Procedure;
  secrets: Record<string, Secret>;
  session?: Session;
  /** The site still asked for the password, so what the person typed is not known to work. */
  isAtForm?: boolean;
  /** Set if only the sign-in is wanted. */
  renews?: SignInKey;
  /** Set if the steps belong in a flow that exists. `flow` then holds only what is new. */
  insertion?: Insertion;
}

/** Recordings in progress, encrypted whole because they hold the session and passwords. */
export class DraftStore {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
    private readonly backlog: Backlog,
  ) {}

  save(id: string, draft: Draft): void {
    const sealed = this.vault.seal(draft).toString('base64');
    this.backlog.write(id, () => this.db.prepare('INSERT OR REPLACE INTO drafts VALUES (?, ?)').run(id, sealed));
  }

  discard(id: string): void {
    this.backlog.write(id, () => this.delete(id));
  }

  delete(id: string): void {
    this.db.prepare('DELETE FROM drafts WHERE id = ?').run(id);
  }

  all(): { id: string; draft: Draft }[] {
    return this.db
      .prepare<[], { id: string; draft: string }>('SELECT * FROM drafts')
      .all()
      .flatMap(({ id, draft: sealed }) => {
        const draft = this.vault.unseal<Draft>(Buffer.from(sealed, 'base64'));
        return draft ? [{ id, draft }] : [];
      });
  }
}
