/** The tools with which a client's model explores sites. They exist only while the user's setting is on. @english-only */
import type { CallToolRequest, CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Settings } from '../../shared/settings';
import { listsSite } from '../../shared/site-list';
import { ACTION_NAMES, ACTIONS, type ActionName, inputSchemaOf } from '../assistant/exploring/actions';
import type { Exploration, Reply } from '../assistant/exploring/types';
import type { Caller, Core } from '../host/types';
import { errorReply, REPLY_CHARS } from './replies';
import { WRITES } from './schemas';

const IDLE_MS = 10 * 60_000;

const WAS_CLOSED =
  'Your earlier browser was closed, because it was idle or the user changed what it may do. Its journal is gone.';

const definitions = new Map<ActionName, Tool>();

function definitionOf(name: ActionName): Tool {
  const { title, description, onlyLooks } = ACTIONS[name];
  const annotations = onlyLooks ? { readOnlyHint: true, openWorldHint: true } : WRITES;
  const tool = definitions.get(name) ?? { name, title, description, inputSchema: inputSchemaOf(name), annotations };
  definitions.set(name, tool);
  return tool;
}

function namesOn({ browserTools, allowScripts }: Settings): ActionName[] {
  return browserTools ? ACTION_NAMES.filter((name) => allowScripts || name !== 'evaluate_script') : [];
}

/** A published flow keeps its name, even if a browser tool has it too. */
export function browserToolsBeside(published: Tool[], settings: Settings): Tool[] {
  return namesOn(settings)
    .filter((name) => !published.some((tool) => tool.name === name))
    .map(definitionOf);
}

function replyOf({ text, picture, isError }: Reply, note?: string): CallToolResult {
  const content: CallToolResult['content'] = [
    { type: 'text', text: [note, text].filter(Boolean).join('\n\n').slice(0, REPLY_CHARS) },
  ];
  if (picture) content.push({ type: 'image', mimeType: 'image/jpeg', data: picture.toString('base64') });
  return { content, ...(isError && { isError }) };
}

/** One client's browser. */
export class ClientBrowser {
  private exploration?: Exploration;
  /** What it has been let use, so that taking that leave back can close it. */
  private readonly granted = new Map<string, (settings: Settings) => boolean>();
  private idleTimer?: NodeJS.Timeout;
  private calls = 0;
  private wasClosed = false;

  constructor(private readonly core: Core) {}

  offers(name: string): boolean {
    const isOn = namesOn(this.core.settings()).some((each) => each === name);
    return isOn && !this.core.publishedFlows().some(({ flow }) => flow.name === name);
  }

  async call(caller: Caller, params: CallToolRequest['params'], signal: AbortSignal): Promise<CallToolResult> {
    const { paused, allowedSites } = this.core.settings();
    if (paused)
      return errorReply('ShowOnce is paused, so nothing was done. Ask the user to resume serving in ShowOnce.');
    if (!allowedSites.replaceAll(',', '').trim()) {
      return errorReply(
        'No site is allowed yet. Ask the user to list the site in ShowOnce’s Settings, under “Sites that they may open”.',
      );
    }
    const note = this.wasClosed ? WAS_CLOSED : undefined;
    this.wasClosed = false;
    this.exploration ??= this.open(caller);
    clearTimeout(this.idleTimer);
    this.calls++;
    try {
      return replyOf(await this.exploration.act(params.name, params.arguments ?? {}, signal), note);
    } finally {
      if (--this.calls === 0) this.idleTimer = setTimeout(() => void this.close(), IDLE_MS).unref();
    }
  }

  follow(settings: Settings): void {
    if (!settings.browserTools || ![...this.granted.values()].every((holds) => holds(settings))) void this.close();
  }

  async close(): Promise<void> {
    const { exploration } = this;
    clearTimeout(this.idleTimer);
    this.wasClosed ||= exploration !== undefined;
    this.exploration = undefined;
    this.granted.clear();
    await exploration?.close().catch((error: unknown) => this.core.log.warn({ err: error }, 'could not end exploring'));
  }

  private open(caller: Caller): Exploration {
    return this.core.explorations.open({
      caller,
      mayVisit: (url) => this.grant('allowedSites', url),
      mayUseSignIn: (site) => this.grant('signInSites', site),
      allowScripts: () => this.core.settings().allowScripts,
    });
  }

  private grant(list: 'allowedSites' | 'signInSites', address: string): boolean {
    if (!listsSite(this.core.settings()[list], address)) return false;
    this.granted.set(`${list} ${new URL(address).origin}`, (settings) => listsSite(settings[list], address));
    return true;
  }
}
