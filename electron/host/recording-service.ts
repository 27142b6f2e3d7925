import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { originOf, parseAddress, splitLogin } from '../../shared/address';
import type { RecordingEnd, RecordingView, RecordRequest, ResumeRequest } from '../../shared/operations/recording';
import { AppError, type Problem, toProblem } from '../../shared/problem';
import type { Browsers } from '../browser/launch';
import type { Draft } from '../library/drafts';
import type { Library } from '../library/library';
import { signInKeyOf, signInSite } from '../library/sign-ins';
import { Recording, type RecordingOptions } from '../recorder/recording';
import { Resumption, type ResumptionOptions } from '../recorder/resumption';
import { Keyring } from '../replay/keyring';
import type { RunnerParts } from '../replay/runner';
import { checkToolName } from './flow-handlers';
import { keepAsFlow, keepInFlow, keepRenewal } from './keeping';
import { planResumption } from './resuming';
import type { Caller, HostEmitter, Platform } from './types';

export interface RecordingParts extends Pick<RunnerParts, 'scripts' | 'filePlaces' | 'prepareSite'> {
  library: Library;
  browsers: Browsers;
  platform: Platform;
  events: HostEmitter;
  log: Logger;
}

type Opener = (
  options: Omit<RecordingOptions, 'url' | 'signIn' | 'keyring' | 'onChange'> &
    Pick<ResumptionOptions, 'onChange' | 'onCancel'>,
) => Promise<Recording | Resumption>;

interface Current {
  id: string;
  /** The id of the flow that it goes on from. */
  resumes?: string;
  started: Promise<Recording | Resumption>;
  recording?: Recording | Resumption;
  ending?: Promise<RecordingEnd>;
}

const WAITS_FOR_ROOM: Problem = {
  code: 'disk_full',
  message: 'The disk is full, so the recording is not saved yet.',
  advice: 'Free some space and leave ShowOnce running. It saves the recording as soon as there is room.',
};

/** Runs one recording at a time and stores it in the library, however it ends. */
export class RecordingService {
  private current?: Current;

  constructor(private readonly parts: RecordingParts) {
    const { library, log } = parts;
    if (library.vault.protection === 'locked') return;
    for (const { id, draft } of library.drafts.all()) {
      try {
        const { flowId, resumed } = this.keep(id, draft);
        log.info({ flow: flowId ?? resumed?.flowId }, 'recovered a recording');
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
  async require(): Promise<Recording | Resumption> {
    if (!this.current) throw new AppError('not_found', 'Nothing is being recorded.');
    return this.current.started;
  }

  async start(request: RecordRequest, caller: Caller): Promise<RecordingView> {
    const { library } = this.parts;
    const { address, login } = splitLogin(request.url);
    const url = parseAddress(address);
    if (request.name !== undefined) library.flows.requireFreeName(checkToolName(request.name));
    const account = request.renews || login ? (request.account ?? null) : request.account;
    const signIn = library.signIns.toStartFrom(signInSite(originOf(url)), account);
    const keyring = new Keyring(library.signIns, signIn);
    const isApart = request.renews !== undefined || request.account !== undefined;
    return this.launch(caller, (options) =>
      Recording.start({ ...request, ...options, url, login, signIn, keyring, isApart }),
    );
  }

  async resume(request: ResumeRequest, caller: Caller): Promise<RecordingView> {
    const { library, filePlaces, prepareSite } = this.parts;
    const { flowId, purpose } = request;
    const flow = library.signIns.withRenewal(library.flows.get(flowId).flow);
    const plan = planResumption(flow, request);
    const open: Opener = async (options) => {
      await Promise.all(flow.sites.map(prepareSite));
      const signIn = library.signIns.get(signInKeyOf(flow));
      return Resumption.start({
        ...options,
        ...plan,
        flowId,
        flow,
        purpose,
        signIn,
        keyring: new Keyring(library.signIns, signIn, caller.secrets),
        files: filePlaces(),
      });
    };
    return this.launch(caller, open, flowId);
  }

  async proceed(): Promise<void> {
    const recording = await this.require();
    if (recording instanceof Resumption) recording.proceed();
  }

  stop(discard: boolean): Promise<RecordingEnd> {
    const { current } = this;
    if (!current) return Promise.resolve({});
    current.ending ??= this.end(current, discard);
    return current.ending;
  }

  private async launch(caller: Caller, open: Opener, resumes?: string): Promise<RecordingView> {
    const { library, browsers, scripts, platform, events, log } = this.parts;
    if (this.current) {
      throw new AppError('busy', 'A recording is already under way.', { advice: 'Stop it before you start another.' });
    }
    library.vault.requireKey();
    const id = randomUUID();
    const stop = (discard: boolean): unknown => this.current?.id === id && this.stop(discard);
    const started = open({
      caller,
      browsers,
      scripts,
      log,
      testIdAttribute: library.settings.all().testIdAttribute,
      pictures: library.pictures,
      cropPicture: platform.cropPicture,
      onChange: (view, draft) => {
        if (draft) library.drafts.save(id, draft);
        events.emit('recording', view);
      },
      onStop: () => stop(false),
      onCancel: () => stop(true),
    });
    const current: Current = { id, started, resumes };
    this.current = current;
    try {
      current.recording = await started;
    } catch (error) {
      this.current = undefined;
      library.drafts.discard(id);
      throw error;
    }
    const view = current.recording.view();
    events.emit('recording', view);
    return view;
  }

  private async end({ id, started, resumes }: Current, discard: boolean): Promise<RecordingEnd> {
    const { library, events, log } = this.parts;
    let end: RecordingEnd = resumes ? { resumed: { flowId: resumes, added: 0 } } : {};
    try {
      const recording = await started;
      const draft = await recording.stop();
      if (discard || !draft) {
        if (draft?.renews) end.renewed = null;
        for (const picture of Object.values(draft?.thumbnails ?? {})) library.pictures.delete(picture);
        library.drafts.discard(id);
      } else {
        // Under the draft's key, so that it takes the place of a draft that still waits.
        const isKept = library.backlog.write(id, () => {
          end = this.keep(id, draft);
          if (end.resumed && recording instanceof Resumption) end.resumed.pointed = recording.pointed;
          events.emit('flowsChanged', null);
        });
        if (!isKept) end.problem = WAITS_FOR_ROOM;
      }
    } catch (error) {
      log.error({ err: error }, 'could not save a recording');
      end.problem = toProblem(error);
    }
    this.current = undefined;
    events.emit('recordingEnded', end);
    return end;
  }

  private keep(id: string, draft: Draft): RecordingEnd {
    const { library } = this.parts;
    const { insertion } = draft;
    return library.transaction(() => {
      library.drafts.delete(id);
      if (draft.renews) {
        for (const picture of Object.values(draft.thumbnails)) library.pictures.delete(picture);
        return { renewed: keepRenewal(library, draft, draft.renews) ?? null };
      }
      if (!insertion) return { flowId: keepAsFlow(library, draft) };
      return { resumed: { flowId: insertion.flowId, ...keepInFlow(library, draft, insertion) } };
    });
  }
}
