import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import type { coreOperations, Handlers } from '../../shared/contract';
import { foldersIn } from '../../shared/settings';
import type { SystemInfo } from '../../shared/views';
import { ExplorationService } from '../assistant/exploring/explorations';
import { Describing } from '../assistant/loop/describing';
import { Models } from '../assistant/model/models';
import { BatchService } from '../batch/batch-service';
import { batchHandlers } from '../batch/handlers';
import { Browsers } from '../browser/launch';
import { ContextPool } from '../browser/pool';
import { Readiness } from '../browser/readiness';
import { PageScripts } from '../browser/scripts';
import { openLibrary } from '../library/library';
import { Runner, type RunnerParts } from '../replay/runner';
import { shortcutHandlers } from '../shortcuts/handlers';
import { Shortcuts } from '../shortcuts/shortcuts';
import { ByHand } from '../step-in/by-hand';
import { StepIns } from '../step-in/step-ins';
import { Visits } from '../step-in/visits';
import { Asks } from './asks';
import { exportHandlers } from './export-handlers';
import { flowHandlers } from './flow-handlers';
import { healthHandlers } from './health/handlers';
import { HealthService } from './health/health-service';
import { importHandlers } from './importing';
import { PracticeService } from './practice-service';
import { recordingHandlers } from './recording-handlers';
import { RecordingService } from './recording-service';
import { Repeats } from './repeats';
import { runHandlers } from './run-handlers';
import { RunService } from './run-service';
import { scheduleHandlers } from './schedules/handlers';
import { Scheduler } from './schedules/scheduler';
import { signInHandlers } from './sign-in-handlers';
import { StorageService } from './storage-service';
import type { Caller, Core, HostEmitter, Platform, PublishedFlow } from './types';

/** Opens the data folder's library and wires the recorder and the runner to it. The caller holds the folder's lock. */
export async function createCore(platform: Platform, log: Logger): Promise<Core> {
  const library = await openLibrary(platform.home, platform.keychain);
  library.flows.purgeDeleted();
  const events: HostEmitter = new EventEmitter();
  // Every connected client listens.
  events.setMaxListeners(0);
  const asks = new Asks(events);

  const scripts = new PageScripts(platform.distDir);
  const browsers = new Browsers(platform.home, scripts, log);
  let settings = library.settings.all();
  const pool = new ContextPool(browsers, log, () => ({
    atOnce: settings.runsAtOnce * Math.max(1, browsers.remote.up),
    perSite: settings.runsPerSite,
  }));
  browsers.remote.on('news', () => pool.queue.advance());
  events.on('settings', (changed) => {
    settings = changed;
    pool.queue.advance();
  });
  const practice = new PracticeService(library.settings, platform.distDir);
  const replaying: Omit<RunnerParts, 'pool' | 'signIns' | 'requireFree'> = {
    scripts,
    filePlaces: () => ({ home: platform.home, uploadFolders: foldersIn(library.settings.all().uploadFolders) }),
    prepareSite: (site) => practice.wakeFor(site),
  };
  const visits = new Visits(browsers, scripts);
  const byHand = new ByHand(library, visits);
  const stepIns = new StepIns({ asks, visits, signIns: library.signIns });
  const runner = new Runner({ ...replaying, pool, signIns: library.signIns, requireFree: stepIns.requireFree });
  const runs = new RunService(library, new Shortcuts(library, runner, events, log), asks, events, log);
  runs.remedies.unshift(stepIns.remedy);
  const batches = new BatchService(library, runs, events);
  const explorations = new ExplorationService({ ...replaying, library, browsers, platform, events, log });
  const recordings = new RecordingService({ ...replaying, library, browsers, platform, events, log });

  const models = new Models(library, platform.fetch);
  const describing = new Describing({ library, explorations, models, runner, events });

  let published: PublishedFlow[] | undefined;
  events.on('flowsChanged', () => {
    published = undefined;
  });
  const publishedFlows = (): PublishedFlow[] => {
    published ??= library.flows.published();
    return published;
  };
  const isBusy = (): boolean => runs.isBusy || batches.isBusy || recordings.isBusy;
  const health = new HealthService({
    library,
    runs,
    events,
    log,
    home: platform.home,
    published: publishedFlows,
    isBusy,
  });
  const scheduler = new Scheduler({ library, runs, events, log });
  const flows = flowHandlers(library.flows, () => events.emit('flowsChanged', null));

  const storage = new StorageService({
    library,
    events,
    log,
    home: platform.home,
    isRunning: () => runs.isBusy || batches.isBusy,
    isRecording: () => recordings.isBusy,
    forgetSessions: () => pool.close(),
  });

  const system = (caller: Caller): SystemInfo => ({
    version: platform.version,
    platform: process.platform,
    home: platform.home,
    browser: browsers.describe(caller),
    keyProtection: library.vault.protection,
  });

  const operations = (caller: Caller): Handlers<typeof coreOperations> => ({
    ...flows,
    ...importHandlers(library, () => events.emit('flowsChanged', null)),
    ...exportHandlers(library, platform.distDir),
    ...recordingHandlers(recordings, practice, caller),
    ...runHandlers(runs, library, caller),
    ...batchHandlers({ library, batches, home: platform.home }, caller),
    ...shortcutHandlers(library, events),
    ...scheduleHandlers(scheduler, { library, events }, caller),
    ...healthHandlers({ health, library, runs, events }, caller),
    listFlows: () => health.listFlows(),
    ...storage.handlers(),
    ...byHand.handlers(caller),
    ...models.handlers(),
    ...signInHandlers({ library, runner, pool }, caller),
    getSystem: () => system(caller),
    getSettings: () => library.settings.all(),
    setSetting({ key, value }) {
      const settings = library.settings.set(key, value);
      storage.onSetting(key);
      events.emit('settings', settings);
      return settings;
    },
    openPractice: () => practice.open(),
    async downloadBrowser() {
      await browsers.download((percent) => events.emit('browserDownload', { percent }));
      return system(caller);
    },
  });

  return {
    events,
    log,
    health,
    scheduler,
    asks,
    batches,
    explorations,
    describing,
    readiness: new Readiness(browsers),
    repeats: new Repeats(library.runs, runs, events),
    operations,
    settings: () => library.settings.all(),
    publishedFlows,
    startPublished: (...call) => runs.start(...call),
    expectCalls(caller) {
      if (!settings.paused && publishedFlows().some(({ flow }) => !flow.browser.visible)) pool.wake(caller);
    },
    abandonRun: (id) => runs.abandon(id),
    httpToken: () => library.settings.token('httpToken'),
    picture: (id) => library.pictures.get(id),
    isBusy: () => isBusy() || byHand.isBusy || scheduler.isBusy || browsers.isDownloading || library.backlog.isWaiting,
    async close() {
      health.close();
      scheduler.stop();
      byHand.close();
      await describing.close();
      await Promise.all([
        recordings.stop(false),
        explorations.close(),
        batches.pauseAll(),
        runs.close(),
        storage.close(),
      ]);
      await Promise.all([scheduler.ended(), pool.close(), practice.close()]);
      await browsers.scratch.close();
      library.close();
    },
  };
}
