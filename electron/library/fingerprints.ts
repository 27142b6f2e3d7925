import type { Database } from 'better-sqlite3';
import { allSteps, type Flow } from '../../shared/flow';
import { type Step, targetOf } from '../../shared/steps';
import { lacksFingerprint, type Target } from '../../shared/target';

interface Version {
  flowId: string;
  version: number;
}

function isBlank(step: Step): boolean {
  const target = targetOf(step);
  return target !== undefined && lacksFingerprint(target);
}

/** What good runs have seen of imported targets, by version and step id. The versions themselves never change. */
export class FingerprintStore {
  constructor(private readonly db: Database) {}

  /** The flow as it runs now. */
  applyTo({ flowId, version, flow }: Version & { flow: Flow }): Flow {
    if (!allSteps(flow).some(isBlank)) return flow;
    const sql = 'SELECT step_id, target FROM fingerprints WHERE flow_id = ? AND version = ?';
    const learnt = new Map(this.db.prepare<[string, number], [string, string]>(sql).raw().all(flowId, version));
    const apply = (step: Step): Step => {
      const target = isBlank(step) && learnt.get(step.id);
      return target ? ({ ...step, target: JSON.parse(target) as Target } as Step) : step;
    };
    const { steps, signIn } = flow;
    return {
      ...flow,
      steps: steps.map(apply),
      ...(signIn && { signIn: { ...signIn, steps: signIn.steps.map(apply) } }),
    };
  }

  /** The first stays: a later difference is for healing to judge. */
  add({ flowId, version }: Version, targets: ReadonlyMap<string, Target>): void {
    if (targets.size === 0) return;
    const add = this.db.prepare('INSERT OR IGNORE INTO fingerprints SELECT id, ?, ?, ? FROM flows WHERE id = ?');
    this.db.transaction(() => {
      for (const [stepId, target] of targets) add.run(version, stepId, JSON.stringify(target), flowId);
    })();
  }
}
