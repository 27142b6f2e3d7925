import type { Handlers } from '../../shared/contract';
import type { recordingOperations } from '../../shared/operations/recording';
import type { PracticeService } from './practice-service';
import type { RecordingService } from './recording-service';
import type { Caller } from './types';

export function recordingHandlers(
  recordings: RecordingService,
  practice: PracticeService,
  caller: Caller,
): Handlers<typeof recordingOperations> {
  return {
    async startRecording(request) {
      await practice.wakeFor(request.url);
      return recordings.start(request, caller);
    },
    resumeFlow: (request) => recordings.resume(request, caller),
    proceedResumed: () => recordings.proceed(),
    getRecording: () => recordings.view,
    setRecordingMode: async ({ mode }) => (await recordings.require()).setMode(mode),
    setRecordingHint: async ({ text }) => (await recordings.require()).setHint(text),
    undoRecordedStep: async () => (await recordings.require()).undo(),
    stopRecording: ({ discard }) => recordings.stop(discard ?? false),
  };
}
