import type { Session } from '../browser/session';

/** A browser window in which a person gets through to a site. */
export interface Visit {
  /** Resolves when the person is seen to be through, or has closed the browser. */
  readonly ended: Promise<void>;
  /** Closes the browser, and gives the session that it held for the sites. */
  takeOver(): Promise<Session | undefined>;
  /** Closes the browser and keeps nothing. It may follow `takeOver`. */
  discard(): Promise<void>;
}

export interface Destination {
  url: string;
  /** The origins whose cookies and storage are kept. A provider's are not, unless it is among them. */
  sites: string[];
}
