/** The tools with which a client's model explores sites. They exist only while the user's setting is on. */
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Settings } from '../../shared/settings';
import { listsSite } from '../../shared/site-list';
import { ACTION_NAMES, ACTIONS, type ActionName, inputSchemaOf } from '../assistant/exploring/actions';
import type { Exploration, Reply } from '../assistant/exploring/types';
import type { Caller, Core } from '../host/types';
import { errorReply, REPLY_CHARS } from './replies';
import { WRITES } from './schemas';

const BROWSER_IDLE_MS = 10 * 60_000;

const WAS_CLOSED =
  'Your earlier browser was closed, because it was idle or the user changed what it may do. Its journal is gone.';

const definitions = new Map<ActionName, Tool>();

function toolOf(name: ActionName): Tool {
  const { title, description, onlyLooks } = ACTIONS[name];
  const annotations = onlyLooks ? { readOnlyHint: true, openWorldHint: true } : WRITES;
  const tool = definitions.get(name) ?? { name, title, description, inputSchema: inputSchemaOf(name), annotations };
  definitions.set(name, tool);
  return tool;
}

export function browserToolNames({ browserTools, allowScripts }: Settings): ActionName[] {
  return browserTools ? ACTION_NAMES.filter((name) => allowScripts || name !== 'evaluate_script') : [];
}

/** A published flow keeps its name, even if a browser tool has it too. */
export function browserToolsBeside(published: Tool[], settings: Settings): Tool[] {
  return browserToolNames(settings)
    .filter((name) => !published.some((tool) => tool.name === name))
    .map(toolOf);
}

function toResult({ text, picture, isError }: Reply, note?: string): CallToolResult {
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

  constructor(
    private readonly core: Core,
    private readonly idleMs = BROWSER_IDLE_MS,
  ) {}

  async call(caller: Caller, name: string, args: unknown, signal: AbortSignal): Promise<CallToolResult> {
    if (!this.core.settings().allowedSites.replaceAll(',', '').trim()) {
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
      return toResult(await this.exploration.act(name, args, signal), note);
    } finally {
      if (--this.calls === 0) this.idleTimer = setTimeout(() => void this.close(), this.idleMs).unref();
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
