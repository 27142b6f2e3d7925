/** Signing in with a plain browser while no run waits: before recording, or to renew a sign-in. */
import { originOf, parseAddress } from '../../shared/address';
import type { Handlers } from '../../shared/contract';
import type { byHandOperations } from '../../shared/operations/by-hand';
import { AppError } from '../../shared/problem';
import { literal } from '../../shared/template';
import { usedSignIn } from '../host/sign-in-list';
import type { Caller } from '../host/types';
import type { Library } from '../library/library';
import { type Procedure, type SignInKey, signInSite } from '../library/sign-ins';
import { newStepId } from '../recorder/journal';
import { sessionLeftBy, type Visits } from './visits';

/** It tells the flows that are recorded with this session that they need one, and where the person gets it. */
function entranceOnly(url: string): Procedure {
  return { steps: [{ id: newStepId(), kind: 'open', url: literal(url) }], sites: [originOf(url)] };
}

export class ByHand {
  private end?: (keep: boolean) => void;

  constructor(
    private readonly library: Library,
    private readonly visits: Visits,
  ) {}

  get isBusy(): boolean {
    return this.end !== undefined;
  }

  handlers(caller: Caller): Handlers<typeof byHandOperations> {
    return {
      signInByHand: ({ url, site = url, account }) =>
        this.signIn(parseAddress(url), { site: signInSite(originOf(parseAddress(site))), account }, caller),
      endSignInByHand: ({ keep }) => this.end?.(keep),
    };
  }

  close(): void {
    this.end?.(false);
  }

  private async signIn(url: string, key: SignInKey, caller: Caller): Promise<boolean> {
    const { signIns, vault } = this.library;
    if (this.end) {
      throw new AppError('busy', 'A browser is already open for signing in.', { advice: 'Close that one first.' });
    }
    vault.requireKey();
    const sites = [...new Set([originOf(url), ...usedSignIn(this.library, key).sites])];
    const told = new Promise<boolean>((resolve) => {
      this.end = resolve;
    });
    try {
      const visit = await this.visits.open({ url, sites, choice: caller, isPlain: true });
      if (!(await Promise.race([told, visit.ended.then(() => true)]))) {
        await visit.discard();
        return false;
      }
      const session = await sessionLeftBy(visit, new URL(url).host);
      const procedure = usedSignIn(this.library, key).steps.length > 0 ? undefined : entranceOnly(url);
      signIns.saveRecorded(key, { secrets: {}, session, procedure });
      return true;
    } finally {
      this.end = undefined;
    }
  }
}
