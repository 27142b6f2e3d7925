import type { BatchView } from '../../../shared/batch';
import { type Handlers, type HostEvents, hostOperations } from '../../../shared/contract';
import { dispatch } from '../../../shared/dispatch';
import type { RecordingEnd, RecordingView } from '../../../shared/operations/recording';
import { toResult } from '../../../shared/problem';
import type { Run } from '../../../shared/run';
import type { Core } from '../types';
import type { Channel } from './channel';

/** Serves one command. If the command goes away, its runs are stopped, its batch is paused and its recording is saved. */
export function serveCommand(channel: Channel, core: Core, operations: Handlers<typeof hostOperations>): void {
  const runs = new Set<string>();
  let batch: BatchView | undefined;
  let recording = false;

  const abandon = (): void => {
    for (const id of runs) void toResult(() => operations.stopRun({ id }));
    if (batch) core.batches.pause(batch.id);
    if (recording) void toResult(() => operations.stopRecording({}));
  };
  const own = (view: RecordingView): RecordingView => {
    recording = true;
    if (!channel.isOpen) abandon();
    return view;
  };
  const handlers: Handlers<typeof hostOperations> = {
    ...operations,
    async startRun(input) {
      const run = await operations.startRun(input);
      runs.add(run.id);
      if (!channel.isOpen) abandon();
      return run;
    },
    async startBatch(input) {
      batch = await operations.startBatch(input);
      if (!channel.isOpen) abandon();
      return batch;
    },
    startRecording: async (input) => own(await operations.startRecording(input)),
    resumeFlow: async (input) => own(await operations.resumeFlow(input)),
  };

  const forward = <K extends keyof HostEvents>(name: K, data: HostEvents[K]): void =>
    channel.send({ type: 'event', name, data });
  const onRun = (run: Run): void => {
    const isOwnRow = run.caller.kind === 'batch' && run.flowId === batch?.flowId && run.waitingFor;
    if (runs.has(run.id) || isOwnRow) forward('run', { ...run, result: undefined });
    if (run.status !== 'running') runs.delete(run.id);
  };
  const onBatch = (view: BatchView): void => {
    if (view.id === batch?.id) forward('batch', view);
  };
  const onRecording = (view: RecordingView): void => {
    if (recording) forward('recording', view);
  };
  const onRecordingEnded = (end: RecordingEnd): void => {
    if (recording) forward('recordingEnded', end);
    recording = false;
  };
  core.events.on('run', onRun).on('batch', onBatch).on('recording', onRecording).on('recordingEnded', onRecordingEnded);

  channel.on('message', async (message) => {
    if (message.type !== 'call') return;
    const result = await dispatch(hostOperations, handlers, message.name, message.input);
    if (!result.ok && result.problem.code === 'internal') {
      core.log.error({ operation: message.name, details: result.problem.details }, 'operation failed');
    }
    channel.send({ type: 'reply', id: message.id, result });
  });
  channel.once('close', () => {
    core.events
      .off('run', onRun)
      .off('batch', onBatch)
      .off('recording', onRecording)
      .off('recordingEnded', onRecordingEnded);
    abandon();
  });
}
