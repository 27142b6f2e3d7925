import { positionText } from '../../shared/queue';
import type { Run } from '../../shared/run';
import { onEachStep } from './replies';

export interface Progress {
  /** The protocol wants it to rise with each notification. */
  progress: number;
  total?: number;
  message: string;
}

/** Returns a listener for a run's states that reports its place in the queue, and then its steps. */
export function onProgress(send: (progress: Progress) => void): (run: Run) => void {
  let sent = 0;
  let position: number | undefined;
  const report = (next: Progress): void => {
    if (next.progress <= sent) return;
    sent = next.progress;
    send(next);
  };
  const onStep = onEachStep(({ progress, total, step, within }) =>
    report({ progress, total, message: within ? `${step.sentence}: ${within}` : step.sentence }),
  );
  return (run) => {
    // A half, two thirds, three quarters and so on of the way to the next step.
    const progress = Math.floor(sent) + 1 / (2 - (sent % 1));
    if (run.position && run.position !== position) report({ progress, message: positionText(run.position) });
    position = run.position;
    onStep(run);
  };
}
