import type { Handlers } from '../../../shared/contract';
import type { describingOperations } from '../../../shared/operations/describing';
import { AppError } from '../../../shared/problem';
import type { Caller } from '../../host/types';
import { type Job, repairJob, taskJob } from './job';
import { Session, type SessionParts } from './session';

/** The window's one session with a model. */
export class Describing {
  private session?: Session;

  constructor(private readonly parts: SessionParts) {
    parts.events.on('settings', ({ useModel }) => {
      if (!useModel) this.session?.stop(new AppError('stopped', 'The use of a model is turned off.'));
    });
  }

  handlers(caller: Caller): Handlers<typeof describingOperations> {
    return {
      getDescribing: () => this.session?.view ?? null,
      describeTask: (request) => this.start(taskJob(request), caller),
      repairWithModel: ({ flowId, runId }) => this.start(repairJob(this.parts.library, flowId, runId), caller),
      steerDescribing: ({ to, remark }) =>
        to === 'go_on' ? this.current().goOn(remark) : this.current()[to === 'take_over' ? 'takeOver' : to](),
      answerDescribing: ({ id, yes }) => this.session?.answer(id, yes),
      acceptDescribing: async () => {
        const flowId = await this.current().accept();
        await this.close();
        return { flowId };
      },
      discardDescribing: () => this.close(),
    };
  }

  async close(): Promise<void> {
    const { session } = this;
    if (!session) return;
    this.session = undefined;
    const closed = session.close();
    this.parts.events.emit('describing', null);
    await closed;
  }

  private current(): Session {
    if (this.session) return this.session;
    throw new AppError('not_found', 'The model is not working on anything.');
  }

  private start(job: Job, caller: Caller): void {
    if (this.session)
      throw new AppError('busy', 'The model has another task open.', { advice: 'Finish or discard that one first.' });
    // Refuses a model that is not set up before any browser opens.
    this.parts.models.client();
    this.session = new Session(this.parts, job, caller);
    this.session.goOn();
  }
}
