/** Opening either kind of browser for a person, and keeping the session that they leave. */
import { AppError } from '../../shared/problem';
import { type BrowserChoice, type Browsers, isRunningBrowser } from '../browser/launch';
import type { PageScripts } from '../browser/scripts';
import type { Session } from '../browser/session';
import { PlainVisit } from './plain-visit';
import type { Visit } from './visit';
import { type WatchedOptions, WatchedVisit } from './watched-visit';

export type VisitRequest = Omit<WatchedOptions, 'browsers' | 'scripts'> & { isPlain: boolean };

function isEmpty({ cookies, origins, sessionStorage }: Session): boolean {
  const stored = origins.filter((entry) => JSON.stringify(entry).includes('"name"'));
  return cookies.length + stored.length + Object.values(sessionStorage).flat().length === 0;
}

export class Visits {
  constructor(
    private readonly browsers: Browsers,
    private readonly scripts: PageScripts,
  ) {}

  open({ isPlain, ...request }: VisitRequest): Promise<Visit> {
    // A browser that is reached by an address may have no window, or have it on another computer.
    const choice: BrowserChoice = isRunningBrowser(request.choice)
      ? { environment: request.choice.environment }
      : request.choice;
    const options = { ...request, choice, browsers: this.browsers, scripts: this.scripts };
    return isPlain ? PlainVisit.open(options) : WatchedVisit.open(options);
  }
}

/** A visit that left nothing must not replace the session that is stored. */
export async function sessionLeftBy(visit: Visit, host: string): Promise<Session> {
  const session = await visit.takeOver();
  if (session && !isEmpty(session)) return session;
  throw new AppError('sign_in', `The browser held no sign-in for ${host}, so nothing was saved.`, {
    advice: 'Try again, and go on until the site shows its own pages.',
  });
}
