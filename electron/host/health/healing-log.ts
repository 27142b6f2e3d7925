import type { Run } from '../../../shared/run';
import type { PictureStore } from '../../library/pictures';
import type { RunRequest } from '../../replay/runner';

/** Notes in a run each element that it finds by healing. A run that starts again finds the same ones again. */
export function logHealings(run: Run, pictures: PictureStore): RunRequest['onHeal'] {
  return (healing, picture) => {
    if (run.healings?.some(({ stepId, index }) => stepId === healing.stepId && index === healing.index)) return;
    let pictureId: string | undefined;
    try {
      pictureId = picture && pictures.add(picture);
    } catch {
      // On a full disk the run goes on, and the history has only words for it.
    }
    run.healed = true;
    run.healings = [...(run.healings ?? []), { ...healing, pictureId }];
  };
}
