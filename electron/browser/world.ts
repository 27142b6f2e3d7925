import { randomUUID } from 'node:crypto';
import type { CDPSession, Frame, Page } from 'playwright';
import { BINDING_NAME } from '../page/protocol';

interface Context {
  session: CDPSession;
  id: number;
}

export interface WorldOptions {
  /** Runs in an isolated world of every frame. An expression that gives its exports. */
  script: string;
  /** Runs in the page's own world of every frame. */
  pageScript?: string;
  onReport?: (frameId: string, json: string) => void;
  onFileChooser?: (frameId: string, backendNodeId?: number) => void;
}

type Exports = Record<string, (...args: never[]) => unknown>;
type RemoteArgument = { value: unknown } | { objectId: string };

/** A new tab or frame starts with an empty document, and then hands its window, listeners and all, to the real one. */
function isPlaceholder(): boolean {
  const source = window.frameElement?.getAttribute('src');
  return (
    location.href === 'about:blank' && (window === window.top || (!!source && !/^(about|javascript):/.test(source)))
  );
}

/**
 * ShowOnce's code in one tab. An isolated world shares the DOM with the page and nothing else, so the page can neither
 * call it nor break it. Playwright has no such world to offer, hence the DevTools protocol.
 */
export class World<Api extends Exports> {
  mainFrameId = '';
  private readonly name = `showonce-${randomUUID()}`;
  private readonly contexts = new Map<string, Context>();
  private readonly parents = new Map<string, string>();
  private readonly frameSessions = new Map<Frame, Promise<CDPSession | undefined>>();

  private constructor(
    readonly page: Page,
    /** The tab's own session, with the Page domain on. */
    readonly session: CDPSession,
    private readonly options: WorldOptions,
  ) {}

  static async attach<Api extends Exports>(page: Page, options: WorldOptions): Promise<World<Api>> {
    const world = new World<Api>(page, await page.context().newCDPSession(page), options);
    world.mainFrameId = await world.install(world.session);
    page.on('framenavigated', (frame) => world.adopt(frame));
    for (const frame of page.frames()) world.adopt(frame);
    return world;
  }

  get frameIds(): string[] {
    return [...this.contexts.keys()];
  }

  parentOf(frameId: string): string | undefined {
    return this.parents.get(frameId);
  }

  /** Undefined if the frame has no document just now, or lost it during the call. */
  async call<K extends keyof Api & string>(
    frameId: string,
    name: K,
    ...args: Parameters<Api[K]>
  ): Promise<Awaited<ReturnType<Api[K]>> | undefined> {
    const result = await this.invoke(
      frameId,
      name,
      args.map((value) => ({ value })),
      true,
    );
    return result?.value as Awaited<ReturnType<Api[K]>> | undefined;
  }

  /** The id of the frame inside the element that the call returns. */
  async frameIn<K extends keyof Api & string>(
    frameId: string,
    name: K,
    ...args: Parameters<Api[K]>
  ): Promise<string | undefined> {
    const element = await this.elementFrom(frameId, name, args);
    const { objectId } = element ?? {};
    return (await element?.session.send('DOM.describeNode', { objectId }).catch(() => undefined))?.node.frameId;
  }

  /** The types of event that the page listens to on the element that the call returns. */
  async eventsHeardOn<K extends keyof Api & string>(frameId: string, name: K): Promise<string[]> {
    const element = await this.elementFrom(frameId, name, []);
    if (!element) return [];
    const { session } = element;
    try {
      // Asking from this world, with `pierce`, gives the page's listeners too, and can crash the tab soon after.
      const { node } = await session.send('DOM.describeNode', { objectId: element.objectId });
      const { objectId = '' } = (await session.send('DOM.resolveNode', { backendNodeId: node.backendNodeId })).object;
      const { listeners } = await session.send('DOMDebugger.getEventListeners', { objectId });
      return listeners.map(({ type }) => type);
    } catch {
      return [];
    }
  }

  /** Calls a function in the frame's parent, with the frame's element. */
  async callWithOwner<K extends keyof Api & string>(frameId: string, name: K): Promise<ReturnType<Api[K]> | undefined> {
    const parentId = this.parents.get(frameId) ?? '';
    const owner = await this.contexts
      .get(parentId)
      ?.session.send('DOM.getFrameOwner', { frameId })
      .catch(() => undefined);
    return owner && this.callWithNode(parentId, name, owner.backendNodeId);
  }

  async callWithNode<K extends keyof Api & string>(
    frameId: string,
    name: K,
    backendNodeId: number,
  ): Promise<ReturnType<Api[K]> | undefined> {
    const context = this.contexts.get(frameId);
    const node = await context?.session
      .send('DOM.resolveNode', { backendNodeId, executionContextId: context.id })
      .catch(() => undefined);
    const objectId = node?.object.objectId;
    return objectId
      ? ((await this.invoke(frameId, name, [{ objectId }], true))?.value as ReturnType<Api[K]>)
      : undefined;
  }

  private async elementFrom(
    frameId: string,
    name: string,
    args: unknown[],
  ): Promise<{ session: CDPSession; objectId: string } | undefined> {
    const values = args.map((value) => ({ value }));
    const objectId = (await this.invoke(frameId, name, values, false))?.objectId;
    const session = this.contexts.get(frameId)?.session;
    return objectId && session ? { session, objectId } : undefined;
  }

  private async invoke(
    frameId: string,
    name: string,
    args: RemoteArgument[],
    returnByValue: boolean,
  ): Promise<{ value?: unknown; objectId?: string } | undefined> {
    const context = this.contexts.get(frameId);
    const reply = await context?.session
      .send('Runtime.callFunctionOn', {
        functionDeclaration: '(name, ...args) => globalThis.showOnceApi?.[name](...args)',
        executionContextId: context.id,
        arguments: [{ value: name }, ...args],
        awaitPromise: true,
        returnByValue,
      })
      .catch(() => undefined);
    if (reply?.exceptionDetails)
      throw new Error(reply.exceptionDetails.exception?.description ?? reply.exceptionDetails.text);
    return reply?.result;
  }

  /** A frame from another site lives in a process of its own and needs its own session. For others Playwright refuses one. */
  private adopt(frame: Frame): void {
    if (frame === this.page.mainFrame()) return;
    const adopted = (this.frameSessions.get(frame) ?? Promise.resolve(undefined)).then(async (known) => {
      if (known && (await known.send('Page.getFrameTree').catch(() => undefined))) return known;
      const session = await this.page.context().newCDPSession(frame);
      await this.install(session);
      return session;
    });
    this.frameSessions.set(
      frame,
      adopted.catch(() => undefined),
    );
  }

  private async install(session: CDPSession): Promise<string> {
    const { script, pageScript, onReport, onFileChooser } = this.options;
    session.on('Page.fileChooserOpened', ({ frameId, backendNodeId }) => onFileChooser?.(frameId, backendNodeId));
    const entries = (): [string, Context][] => [...this.contexts].filter(([, context]) => context.session === session);
    const forget = (id?: number): void => {
      for (const [frameId, context] of entries())
        if (id === undefined || context.id === id) this.contexts.delete(frameId);
    };
    session.on('Runtime.executionContextCreated', ({ context }) => {
      const frameId = context.auxData?.frameId;
      if (context.name === this.name && frameId) this.contexts.set(frameId, { session, id: context.id });
    });
    session.on('Runtime.executionContextDestroyed', ({ executionContextId }) => forget(executionContextId));
    session.on('Runtime.executionContextsCleared', () => forget());
    session.on('Page.frameAttached', ({ frameId, parentFrameId }) => this.parents.set(frameId, parentFrameId));
    session.on('Runtime.bindingCalled', ({ name, executionContextId, payload }) => {
      const from = entries().find(([, context]) => context.id === executionContextId);
      if (from && name === BINDING_NAME) onReport?.(from[0], payload);
    });
    const inject = (source: string, worldName?: string): Promise<unknown> =>
      session.send('Page.addScriptToEvaluateOnNewDocument', {
        source: `if (!(${isPlaceholder})()) ${source};`,
        worldName,
        runImmediately: true,
      });
    const [{ frameTree }] = await Promise.all([
      session.send('Page.getFrameTree'),
      session.send('Page.enable', { enableFileChooserOpenedEvent: onFileChooser !== undefined }),
      session.send('Runtime.enable'),
      onReport && session.send('Runtime.addBinding', { name: BINDING_NAME, executionContextName: this.name }),
      pageScript && inject(pageScript),
      inject(`if (!Object.hasOwn(globalThis, 'showOnceApi')) globalThis.showOnceApi = ${script}`, this.name),
    ]);
    for (const trees = [frameTree]; trees.length > 0; ) {
      const { frame, childFrames = [] } = trees.pop() ?? frameTree;
      if (frame.parentId) this.parents.set(frame.id, frame.parentId);
      trees.push(...childFrames);
    }
    return frameTree.frame.id;
  }
}
