import type { Run } from '../../../shared/run';
import type { PictureStore } from '../../library/pictures';
import type { RunRequest } from '../../replay/runner';

/** Notes in a run each element that it finds by healing. Of two findings for one target, the later is the one that was used. */
export function logHealings(run: Run, pictures: Pick<PictureStore, 'add' | 'delete'>): RunRequest['onHeal'] {
  return (healing, picture) => {
    const known = run.healings ?? [];
    const earlier = known.find(({ stepId, index }) => stepId === healing.stepId && index === healing.index);
    if (earlier?.pictureId) pictures.delete(earlier.pictureId);
    run.healed = true;
    run.healings = [
      ...known.filter((each) => each !== earlier),
      { ...healing, pictureId: picture && pictures.add(picture) },
    ];
  };
}
