/** What a request or a socket message does, by its method and the names in it. */
import { type Exchange, isSameSite } from '../browser/traffic';
import type { Intent } from './labels';

export type Sent = Pick<Exchange, 'method' | 'url' | 'body' | 'kind' | 'status'>;
/** `queries`: its protocol promises that it only reads. `reports`: analytics, or the upkeep of a session. */
type Nature = 'writes' | 'reads' | 'queries' | 'reports';

const WRITE_VERBS =
  /^(save|create|add|insert|update|upsert|write|set|put|edit|delete|del|remove|destroy|unlink|trash|send|publish|approve|reject|cancel|toggle|assign|upload|import|autosave|(un)?subscribe|(de)?activate|mark|mutation|mutate)$/;
/** A link to “add” or “edit” leads to a form. A link to one of these does the deed. */
const LINK_VERBS = /^(save|delete|del|remove|destroy|trash|approve|reject|toggle|unsubscribe|(de)?activate)$/;
const READ_VERBS =
  /^(m?search|find|filter|lookup|query|list|get|read|fetch|load|suggest(ions)?|autocomplete|typeahead|preview|validate|count|sort|calculate|export)$/;
const ACTION_KEYS =
  /^(_?method|_?action|operationName|op|operation|do|cmd|command|task|__EVENTTARGET|__EVENTARGUMENT)$/i;
/** A form sends the name of the one button that was pressed. That of an image comes with `.x`. */
const PRESSED_BUTTON = /(^|[$:_])(btn|button)|button\d*$|^(do|fn|action|op|cmd|submit)\[|\.x$|^add-to-cart$/i;
const SEARCH_KEYS = /^(q|query|search(_?(term|text|query))?|keywords?|filters?|page_?size|per_?page|draw)$/i;
const REPORT_PATHS =
  /\b(collect|track(ing)?|analytics|telemetry|beacon|metrics?|rum|logs?|ping|heartbeat|keep-?alive|envelope|matomo|piwik|stats|pageviews?|csp-report|negotiate|(auth|token|session)\/refresh|refresh[-_]?token|oauth2?\/token)\b(\.php)?\/?$/i;
/** Some sites keep the user's own records under these names. */
const MAY_BE_RECORDS = /\b(track|metrics?|logs?|stats)\/?$/i;
const REPORT_HOSTS =
  /(^|\.)(google-analytics|doubleclick|segment|mixpanel|amplitude|hotjar|sentry|clarity|posthog|plausible|nr-data|fullstory|browser-intake-\w+)\.\w+$|^(analytics|telemetry|stats|metrics)\./;

function wordsIn(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
}

/** The first verb of the first name that has one. */
function verbIn(names: string[]): string | undefined {
  return names.flatMap(wordsIn).find((word) => WRITE_VERBS.test(word) || READ_VERBS.test(word));
}

/** Names and values of a form or of JSON. The body may be cut short, so it is not parsed. */
function fieldsOf(body: string): [string, string][] {
  const pairs = (pattern: RegExp): [string, string][] =>
    [...body.matchAll(pattern)].map(([, name = '', value = '']) => [name, value]);
  if (/^\s*\d*[[{]/.test(body)) return pairs(/"(\w{1,40})"\s*:\s*(?:"((?:[^"\\]|\\.)*)"?)?/g);
  if (body.startsWith('--')) return pairs(/; name="([^"]{1,80})"\r\n\r\n(.*)/g);
  return body.startsWith('<') ? [] : [...new URLSearchParams(body)];
}

function graphNature(fields: [string, string][]): Nature | undefined {
  const documents = fields
    .flatMap(([name, value]) => (name === 'query' ? value.replace(/\\[nrt]/g, '\n').replace(/#.*/g, '') : []))
    .filter((text) => /^\s*((query|mutation|subscription|fragment)\b[^{]*)?\{/.test(text));
  if (documents.length === 0) return undefined;
  return documents.some((text) => /(^|\})\s*mutation\b/.test(text)) ? 'writes' : 'queries';
}

/** What it calls its own action, most telling first. */
function actionNames({ body }: Sent, { pathname }: URL, fields: [string, string][]): string[] {
  const stated = fields.flatMap(([name, value]) => {
    if (ACTION_KEYS.test(name)) return /^(Page|Select)\$/.test(value) ? 'list' : value.slice(0, 100);
    return PRESSED_BUTTON.test(name) ? (name.split('$').at(-1) ?? '') : [];
  });
  const inXml = /<methodName>([^<]+)|:Body[^>]*>\s*<(?:\w+:)?(\w+)/.exec(body);
  const segments = pathname.split('/').filter(Boolean).slice(-2).reverse();
  // A batch writes if any of its calls does.
  const writing = stated.filter((name) => WRITE_VERBS.test(verbIn([name]) ?? ''));
  return [...writing, ...stated, inXml?.[1] ?? inXml?.[2] ?? '', ...segments];
}

function natureOf(sent: Sent): Nature | undefined {
  const { method, kind, status } = sent;
  const url = new URL(sent.url);
  if (method === 'HEAD' || method === 'OPTIONS') return 'queries';
  if (REPORT_HOSTS.test(url.hostname) || (kind !== 'page' && REPORT_PATHS.test(url.pathname))) return 'reports';
  if (/^(PUT|PATCH|DELETE)$/.test(method)) return 'writes';
  const inBody = fieldsOf(sent.body);
  const fields = [...inBody, ...url.searchParams];
  const graph = graphNature(fields);
  if (graph) return graph;
  const verb = verbIn(actionNames(sent, url, fields)) ?? '';
  if (method === 'GET') {
    // In “how-to-delete-a-file” the verb is part of a title.
    const short = actionNames(sent, url, fields).filter((name) => wordsIn(name).length <= 3);
    const deed = verbIn(short) ?? '';
    const isDeed = LINK_VERBS.test(deed) || (kind === 'data' && /^(set|update|insert|send|mark)$/.test(deed));
    return isDeed || url.searchParams.has('add-to-cart') ? 'writes' : 'queries';
  }
  if (WRITE_VERBS.test(verb) || status === 201) return 'writes';
  const isSearch = inBody.some(([name]) => SEARCH_KEYS.test(name)) && kind === 'data';
  return verb || isSearch ? 'reads' : undefined;
}

/** The request itself says that it changes something. */
export function isPlainWrite(sent: Sent, sites: readonly string[]): boolean {
  return natureOf(sent) === 'writes' && (sent.method !== 'GET' || isSameSite(sent.url, sites));
}

/** It errs towards yes. `intent` is that of the control that caused the request. */
export function isWrite(sent: Sent, intent: Intent | undefined, sites: readonly string[]): boolean {
  const nature = natureOf(sent);
  const isOwn = isSameSite(sent.url, sites);
  const isMeant = intent === 'writes' || intent === 'destroys';
  if (nature === 'reports')
    return isOwn && isMeant && sent.method !== 'GET' && MAY_BE_RECORDS.test(new URL(sent.url).pathname);
  // Old sites delete through plain links.
  if (sent.method === 'GET') return isOwn && (intent === 'destroys' || (nature === 'writes' && intent !== 'reads'));
  if (nature === 'queries') return false;
  if (nature === 'writes' || isMeant) return true;
  return nature === undefined && (intent === 'sends' || (isOwn && intent !== 'reads'));
}

export function isWriteMessage(text: string, intent: Intent | undefined): boolean {
  const fields = fieldsOf(text);
  const graph = graphNature(fields);
  if (graph) return graph === 'writes';
  const names = [
    /^\d+\["([^"]+)"/.exec(text)?.[1] ?? '',
    ...fields.flatMap(([name, value]) => (ACTION_KEYS.test(name) || /^(type|event|target)$/.test(name) ? value : [])),
  ];
  const isUpkeep =
    /^(\d|ping|pong)$/i.test(text) || names.some((name) => /^(ping|pong)$|heartbeat|^subscribe/i.test(name));
  if (isUpkeep) return false;
  const verb = verbIn(names);
  if (intent === 'writes' || intent === 'destroys') return true;
  return verb === undefined ? intent === 'sends' : WRITE_VERBS.test(verb) && intent !== 'reads';
}

/** What a new page asks for as it loads is not the doing of the step that led to it. */
export function upToPage<T extends Pick<Sent, 'kind'>>(sent: T[]): T[] {
  const pageAt = sent.findIndex(({ kind }) => kind === 'page');
  return pageAt < 0 ? sent : sent.slice(0, pageAt + 1);
}

export function mayWrite(sent: Sent): boolean {
  return !/^(queries|reports)$/.test(natureOf(sent) ?? '');
}

export function onlyReads(sent: Sent): boolean {
  return natureOf(sent) === 'queries';
}

/** By its protocol, or by what it calls itself. */
export function plainlyReads(sent: Sent): boolean {
  return /^(queries|reads)$/.test(natureOf(sent) ?? '');
}

/** Its path ends in a word such as “add”, so asking for it again may do the deed again. */
export function namesAWrite(url: string): boolean {
  const words = wordsIn(new URL(url).pathname.split('/').findLast(Boolean) ?? '');
  return words.length <= 3 && WRITE_VERBS.test(verbIn(words) ?? '');
}

/** Of all that a step which changes something sent, the requests that carried the change. */
export function carriersOf<T extends Sent>(all: T[], intent: Intent | undefined, sites: readonly string[]): T[] {
  const sent = upToPage(all).filter(({ kind, method }) => kind !== 'asset' || method !== 'GET');
  const guesses: (Intent | undefined)[] = [undefined, 'writes', intent];
  const found = guesses.map((guess) => sent.filter((each) => isWrite(each, guess, sites)));
  return found.find((some) => some.length > 0) ?? [];
}
