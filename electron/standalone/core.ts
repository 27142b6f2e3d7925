/** The app's runner and run service, wired to flow files in place of a library. */
import { EventEmitter } from 'node:events';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Flow } from '../../shared/flow';
import { Settings } from '../../shared/settings';
import { Browsers } from '../browser/launch';
import { ContextPool } from '../browser/pool';
import { Scratch } from '../browser/scratch';
import { PageScripts } from '../browser/scripts';
import { Asks } from '../host/asks';
import { errorCode } from '../host/process/home';
import { Repeats } from '../host/repeats';
import { RunService } from '../host/run-service';
import type { HostEmitter } from '../host/types';
import type { CallCore } from '../mcp/calls';
import { type Outcome, Runner, type RunRequest } from '../replay/runner';
import { reword } from './advice';
import { Records } from './records';
import { requireRunnerFiles } from './runner-files';
import { prefixOf, secretsFor } from './secrets';
import { Sessions } from './sessions';

export interface ServerOptions {
  /** The exported folder. */
  folder: string;
  /** For downloads, pictures and the note of recent changes. */
  data: string;
  approval: boolean;
  uploadFolders: string[];
}

export interface ServerCore extends CallCore {
  /** Stops the runs that have changed nothing and were not approved, and waits for the others. */
  finishRuns(): Promise<void>;
  close(): Promise<void>;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** Browsers' temporary files go by a folder that one process owns. Those of a server that was killed are cleared here. */
function ownFolder(data: string): string {
  const processes = join(data, 'processes');
  const own = join(processes, String(process.pid));
  mkdirSync(own, { recursive: true });
  for (const name of readdirSync(processes).filter((pid) => hasEnded(Number(pid)))) {
    void new Scratch(join(processes, name)).close();
    rmSync(join(processes, name), { recursive: true, force: true });
  }
  return own;
}

export function createServerCore(flows: Flow[], options: ServerOptions, log: Logger): ServerCore {
  const settings = Settings.parse({});
  const events: HostEmitter = new EventEmitter();
  events.setMaxListeners(0);
  const asks = new Asks(events);
  const scripts = new PageScripts(options.folder);
  const own = ownFolder(options.data);
  const browsers = new Browsers(own, scripts, log);
  const pool = new ContextPool(browsers, log, () => ({
    atOnce: settings.runsAtOnce * Math.max(1, browsers.remote.up),
    perSite: settings.runsPerSite,
  }));
  browsers.remote.on('news', () => pool.queue.advance());
  const runner = new Runner({
    pool,
    scripts,
    signIns: new Sessions(),
    filePlaces: () => ({ home: options.data, uploadFolders: options.uploadFolders }),
    prepareSite: async () => requireRunnerFiles(options.folder),
    // Nobody steps in.
    requireFree: () => undefined,
  });
  const bySteps = async (_run: unknown, request: RunRequest): Promise<Outcome> => {
    const { problem, ...outcome } = await runner.run(request);
    const advice = problem?.advice && reword(problem.advice, prefixOf(request.flow, flows));
    return { ...outcome, problem: problem && { ...problem, advice } };
  };
  const records = new Records(join(options.data, 'changes'));
  const runs = new RunService(
    {
      runs: records,
      signIns: { withRenewal: (flow) => flow },
      settings: { all: () => settings },
      // Pictures of failures and healings are for the app's history.
      pictures: { add: () => '', delete: () => undefined },
    },
    { run: bySteps, close: () => Promise.resolve() },
    asks,
    events,
    log,
  );
  const underWay = new Set<string>();
  events.on('run', ({ id, status }) => (status === 'running' ? underWay.add(id) : underWay.delete(id)));
  events.on('run', ({ id, problem }) => {
    // The app shows these in its history.
    if (problem?.code === 'internal') log.error({ run: id, details: problem.details }, 'internal error');
  });
  const published = flows.map((flow) => ({ flowId: flow.name, version: 1, flow, approval: options.approval }));

  return {
    events,
    log,
    asks,
    repeats: new Repeats(records, runs, events),
    settings: () => settings,
    publishedFlows: () => published,
    startPublished: (source, inputs, caller) =>
      runs.start(source, inputs, { ...caller, secrets: secretsFor(source.flow, flows, caller.secrets ?? {}) }),
    abandonRun: (id) => runs.abandon(id),
    operations: () => ({ getRun: ({ id }) => runs.get(id) }),
    async finishRuns() {
      for (const id of underWay) runs.abandon(id);
      await Promise.all([...underWay].map((id) => runs.wait(id)));
    },
    async close() {
      await runs.close();
      await pool.close();
      await browsers.scratch.close();
      rmSync(own, { recursive: true, force: true });
    },
  };
}
