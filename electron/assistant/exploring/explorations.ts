import { AppError } from '../../../shared/problem';
import type { RecordingParts } from '../../host/recording-service';
import { Explorer } from './exploration';
import type { Exploration, ExplorationOptions, Explorations } from './types';

/** Each has a browser of its own. */
export const MOST_EXPLORATIONS = 6;

/** The explorations that have a browser now. */
export class ExplorationService implements Explorations {
  private readonly seated = new Set<Exploration>();

  constructor(private readonly parts: RecordingParts) {}

  open(options: ExplorationOptions): Exploration {
    const exploration: Exploration = new Explorer(this.parts, options, {
      take: () => {
        if (this.seated.size >= MOST_EXPLORATIONS)
          throw new AppError(
            'busy',
            `${MOST_EXPLORATIONS} browsers are being explored in already, which is the most.`,
            { advice: 'Try again later.' },
          );
        this.seated.add(exploration);
      },
      leave: () => this.seated.delete(exploration),
    });
    return exploration;
  }

  async close(): Promise<void> {
    await Promise.all([...this.seated].map((exploration) => exploration.close()));
  }
}
