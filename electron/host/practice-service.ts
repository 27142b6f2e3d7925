import { AppError } from '../../shared/problem';
import type { PracticeSite } from '../../shared/views';
import type { SettingStore } from '../library/settings';
import { startPractice } from './practice';

type Server = Awaited<ReturnType<typeof startPractice>>;

const FIRST_PORT = 47_822;

/** Serves the practice site when it is needed, always on the port that its flows were recorded on. */
export class PracticeService {
  private server?: Promise<Server>;

  constructor(
    private readonly settings: SettingStore,
    private readonly distDir: string,
  ) {}

  async open(): Promise<PracticeSite> {
    this.server ??= this.listen();
    try {
      const { url, username, password } = await this.server;
      return { url, username, password };
    } catch (error) {
      this.server = undefined;
      throw error;
    }
  }

  /** Starts the site if `address` is on it. Whatever else answers on that port is used as it is. */
  async wakeFor(address: string): Promise<void> {
    const port = /^(?:http:\/\/)?127\.0\.0\.1:(\d+)/.exec(address.trim())?.[1];
    if (Number(port) === (this.keptPort() ?? FIRST_PORT)) await this.open().catch(() => undefined);
  }

  async close(): Promise<void> {
    await (await this.server?.catch(() => undefined))?.close();
  }

  private keptPort(): number | undefined {
    const port = this.settings.read('practicePort');
    return typeof port === 'number' ? port : undefined;
  }

  private async listen(): Promise<Server> {
    const kept = this.keptPort();
    const options = { distDir: this.distDir, secret: this.settings.token('practiceSecret') };
    const server = await startPractice({ ...options, port: kept ?? FIRST_PORT }).catch(() => {
      if (kept === undefined) return startPractice({ ...options, port: 0 });
      throw new AppError('busy', `The practice site cannot start, because another program is using port ${kept}.`, {
        advice: 'Close that program and try again.',
      });
    });
    this.settings.write('practicePort', server.port);
    return server;
  }
}
