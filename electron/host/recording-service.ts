import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { originOf, parseAddress } from '../../shared/address';
import type { RecordingEnd, RecordingView } from '../../shared/operations/recording';
import { AppError, toProblem } from '../../shared/problem';
import type { Browsers } from '../browser/launch';
import type { PageScripts } from '../browser/scripts';
import { checkFlow } from '../formats/flow-file';
import type { Draft } from '../library/drafts';
import type { Library } from '../library/library';
import { signInKeyOf, signInSite } from '../library/sign-ins';
import { Recording } from '../recorder/recording';
import { checkToolName } from './flow-handlers';
import type { Caller, HostEmitter, Platform } from './types';

export interface RecordingParts {
  library: Library;
  browsers: Browsers;
  scripts: PageScripts;
  platform: Platform;
  events: HostEmitter;
  log: Logger;
}

interface Current {
  id: string;
  started: Promise<Recording>;
  recording?: Recording;
  ending?: Promise<RecordingEnd>;
}

/** Runs one recording at a time and turns it into a flow in the library, however it ends. */
export class RecordingService {
  private current?: Current;

  constructor(private readonly parts: RecordingParts) {
    const { library, log } = parts;
    if (library.vault.protection === 'locked') return;
    for (const { id, draft } of library.drafts.all()) {
      try {
        log.info({ flow: this.keep(id, draft) }, 'recovered a recording');
      } catch (error) {
        log.error({ err: error }, 'could not recover a recording');
      }
    }
  }

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  get view(): RecordingView | null {
    return this.current?.recording?.view() ?? null;
  }

  /** Its first steps are shown while its page still loads, so its buttons can be pressed before it has started. */
  async require(): Promise<Recording> {
    if (!this.current) throw new AppError('not_found', 'Nothing is being recorded.');
    return this.current.started;
  }

  async start(request: { url: string; name?: string; readOnly?: boolean }, caller: Caller): Promise<RecordingView> {
    const { library, browsers, scripts, platform, events, log } = this.parts;
    const url = parseAddress(request.url);
    if (request.name !== undefined) library.flows.requireFreeName(checkToolName(request.name));
    if (this.current) {
      throw new AppError('busy', 'A recording is already under way.', { advice: 'Stop it before you start another.' });
    }
    library.vault.requireKey();
    const id = randomUUID();
    const started = Recording.start({
      ...request,
      url,
      caller,
      browsers,
      scripts,
      log,
      signIn: library.signIns.latest(signInSite(originOf(url))),
      testIdAttribute: library.settings.all().testIdAttribute,
      pictures: library.pictures,
      cropPicture: platform.cropPicture,
      onChange: (view, draft) => {
        library.drafts.save(id, draft);
        events.emit('recording', view);
      },
      onStop: () => void this.stop(false),
    });
    const current: Current = { id, started };
    this.current = current;
    try {
      current.recording = await started;
    } catch (error) {
      this.current = undefined;
      library.drafts.delete(id);
      throw error;
    }
    const view = current.recording.view();
    events.emit('recording', view);
    return view;
  }

  stop(discard: boolean): Promise<RecordingEnd> {
    const { current } = this;
    if (!current) return Promise.resolve({});
    current.ending ??= this.end(current, discard);
    return current.ending;
  }

  private async end({ id, started }: Current, discard: boolean): Promise<RecordingEnd> {
    const { library, events, log } = this.parts;
    let end: RecordingEnd = {};
    try {
      const draft = await (await started).stop();
      if (discard) {
        for (const picture of Object.values(draft.thumbnails)) library.pictures.delete(picture);
        library.drafts.delete(id);
      } else {
        end = { flowId: this.keep(id, draft) };
        events.emit('flowsChanged', null);
      }
    } catch (error) {
      log.error({ err: error }, 'could not save a recording');
      end = { problem: toProblem(error) };
    }
    this.current = undefined;
    events.emit('recordingEnded', end);
    return end;
  }

  private keep(id: string, { flow, thumbnails, ...signIn }: Draft): string {
    const { library } = this.parts;
    return library.transaction(() => {
      const titles = new Set(library.flows.list().map(({ title }) => title));
      let { title } = flow;
      for (let number = 2; titles.has(title); number++) title = `${flow.title} ${number}`;
      const named = checkFlow({ ...flow, title, name: library.flows.freeName(flow.name) }, 'usage');
      library.signIns.saveRecorded(signInKeyOf(named), signIn);
      library.drafts.delete(id);
      return library.flows.add(named, thumbnails).id;
    });
  }
}
