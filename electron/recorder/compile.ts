/** From a recording's journal to a flow. Run afresh after every change, so that later events can explain earlier ones. */
import { isWebAddress, originOf } from '../../shared/address';
import { DEFAULT_TIME_LIMITS, FLOW_FORMAT, FLOW_FORMAT_VERSION, type Flow } from '../../shared/flow';
import type { Input } from '../../shared/inputs';
import type { RunResult } from '../../shared/run';
import { HTTP_PASSWORD } from '../../shared/secret-names';
import type { Step } from '../../shared/steps';
import { Authenticator } from '../../shared/totp';
import type { Procedure, Secret, SignIn } from '../library/sign-ins';
import type { PageFacts } from '../page/protocol';
import { redactorFor, type Token } from '../redact';
import { type Entry, type Journal, subjectOf } from './journal';
import { dropLeafing, foldLists } from './lists';
import { gatherWidgets } from './meaning';
import { describeFlow, topicsOf } from './naming';
import { dropNoise } from './noise';
import { observe } from './observe';
import type { Prior } from './prior';
import { dropRepeatedReads } from './repeated-reads';
import { splitSignIn } from './sign-in';
import { StepBuilder } from './steps';

/** A weak password such as "admin" is also a word that the site uses, and taking it out of a flow would break it. */
const DISTINCT_PASSWORD = /^(?=.*[^\p{L}]).{7,}$|^.{12,}$/u;
/** Other cookies hold ids, such as the last workspace's, that the flow's addresses need. */
const SESSION_COOKIE = /sess|sid\b|auth|token|jwt|remember|login|[cx]srf/i;

export interface CompileOptions {
  url: string;
  name?: string;
  readOnly?: boolean;
  /** The sign-in that the recording started from. */
  signIn: SignIn;
  /** Set if it goes on from a place in a flow. The result then holds only the new steps and inputs. */
  prior?: Prior;
  /** Inputs that no field offers: their values stand in an address, or in what was clicked. */
  declared?: Input[];
  /** All that the browser has held during the recording. */
  cookies: Token[];
  /** Answers to the browser's own prompt. The first for a site that was visited is kept. */
  logins: Secret[];
  currentUrl: string;
  currentPage?: PageFacts;
  now: number;
}

export interface Compiled {
  flow: Flow;
  /** The steps with which the person signed in during this recording, and the same for the site's other flows. */
  signInSteps: Step[];
  procedure?: Procedure;
  secrets: Record<string, Secret>;
  /** The site still asks for the password, and nothing of a task was done. */
  isAtForm: boolean;
  previews: RunResult;
  /** The entries that became steps, in order. Undo takes the last. */
  used: Entry[];
}

/** Every origin that a tab showed or passed through, except on the way of steps that were undone. */
function sitesOf({ entries, exchanges }: Journal, url: string): string[] {
  const isVoid = (at: number): boolean => entries.findLast((entry) => entry.at <= at)?.void === true;
  const visited = exchanges
    .filter(({ kind, startedAt }) => kind === 'page' && !isVoid(startedAt))
    .map((exchange) => exchange.url);
  const actedOn = entries
    .filter((entry) => !entry.void)
    .map((entry) => (entry.deed.kind === 'open' ? entry.deed.url : entry.url));
  return [...new Set([url, ...visited, ...actedOn].filter(isWebAddress).map(originOf))];
}

function browserOf(page: PageFacts | undefined): Flow['browser'] {
  const size = (pixels: number | undefined, usual: number): number =>
    pixels && pixels >= 100 ? Math.min(Math.round(pixels), 10_000) : usual;
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return {
    width: size(page?.width, 1280),
    height: size(page?.height, 800),
    // A browser started without a language says "en-US@posix" or "C".
    locale: /^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?\b/i.exec(page?.locale ?? locale)?.[0] ?? 'en-US',
    timeZone: page?.timeZone && page.timeZone !== 'Etc/Unknown' ? page.timeZone : (timeZone ?? 'UTC'),
    visible: false,
  };
}

/** Those that were typed in this recording, and those that are stored. */
export function secretsKnown(journal: Journal, signIn: SignIn, logins: Secret[]): string[] {
  const typedSecrets = journal.entries.flatMap(({ deed }) =>
    deed.kind === 'type' && deed.field.secret && deed.field.secret !== 'code' ? [deed.value] : [],
  );
  const stored = [...Object.values(signIn.secrets.byName), ...logins].map(({ value }) => value);
  const key = signIn.secrets.totp ? [new Authenticator(signIn.secrets.totp).key] : [];
  return [...typedSecrets, ...stored, ...key].filter((value) => DISTINCT_PASSWORD.test(value));
}

export function compile(journal: Journal, options: CompileOptions): Compiled {
  const { prior } = options;
  const visited = [...new Set([...(prior?.flow.sites ?? []), ...sitesOf(journal, options.url)])];
  const site = originOf(options.url);
  const items = dropRepeatedReads(dropNoise(gatherWidgets(observe(journal, visited, options.now))));
  // A flow has one sign-in, so a second is part of its task.
  const { task, signIn } = prior?.flow.signIn ? { task: items } : splitSignIn(items, site, options.currentUrl);
  const passwords = secretsKnown(journal, options.signIn, options.logins);
  const account = signIn?.account ?? options.signIn.account;
  const redact = redactorFor(
    passwords,
    options.cookies.filter(({ name }) => SESSION_COOKIE.test(name)),
    account,
  );
  // Names are made from a page's words, and a secret that has become a name is no longer recognised.
  for (const item of task) {
    const { deed, page } = item.entry;
    const cleaned = 'subject' in deed && deed.subject ? { ...deed, subject: redact(deed.subject) } : deed;
    item.entry = { ...item.entry, deed: cleaned, page: redact(page) };
  }
  // A single-page app sets its title late, so an opened page takes the title that the next step saw on it.
  task.forEach(({ entry }, index) => {
    const next = task[index + 1]?.entry;
    if (entry.deed.kind === 'open' && next && subjectOf(next) && next.tab === entry.tab) entry.page = next.page;
  });
  const popups = journal.happenings.filter(({ kind }) => kind === 'tab');
  const main = new StepBuilder('task', visited, passwords, popups, prior, options.declared).build(dropLeafing(task));
  const steps = foldLists(main.steps, task);
  const entrance = signIn && new StepBuilder('sign-in', visited, passwords, popups).build(signIn.items);

  const firstPage =
    task.find(({ entry }) => entry.page && entry.deed.kind !== 'open')?.entry.page ?? options.currentPage;
  const isStillSignedIn = !signIn && firstPage?.offersSignIn === false && options.signIn.session !== undefined;
  const inherited = isStillSignedIn ? options.signIn.procedure : undefined;
  const signInSteps = entrance?.steps ?? inherited?.steps;
  const login = options.logins.find((each) => visited.includes(each.site));
  const telling =
    task.find(({ entry }) => /^(type|choose|pick|date|read)$/.test(entry.deed.kind))?.entry.page ?? options.currentPage;
  const suggested = describeFlow(steps, main.inputs, topicsOf(redact(telling), main.inputs), site);
  const clean = (some: Step[]): Step[] => redact(JSON.parse(JSON.stringify(some)) as Step[]);
  const flow: Flow = {
    format: FLOW_FORMAT,
    formatVersion: FLOW_FORMAT_VERSION,
    ...redact(suggested),
    name: options.name ?? suggested.name,
    sites: [...new Set([...visited, ...(inherited?.sites ?? [])])].slice(0, 100),
    inputs: redact(main.inputs),
    signIn: signInSteps && { account, steps: clean(signInSteps) },
    httpAuth: login && { site: login.site, account: login.account?.slice(0, 500) ?? '' },
    steps: clean(steps),
    readOnly: options.readOnly || undefined,
    browser: browserOf(firstPage),
    timeLimits: { ...DEFAULT_TIME_LIMITS },
  };
  // A sign-in that was given up must not replace one that works.
  const isAtForm = task.length <= 1 && options.currentPage?.asksPassword === true;
  const isWorthKeeping = !isAtForm || account !== options.signIn.account;
  return {
    flow,
    signInSteps: entrance ? clean(entrance.steps) : [],
    procedure: entrance && isWorthKeeping ? { steps: clean(entrance.steps), sites: flow.sites } : undefined,
    secrets: { ...main.secrets, ...(isWorthKeeping && entrance?.secrets), ...(login && { [HTTP_PASSWORD]: login }) },
    isAtForm,
    previews: redact(main.previews),
    used: items.flatMap(({ entry }) => journal.entries.find(({ id }) => id === entry.id) ?? []),
  };
}
