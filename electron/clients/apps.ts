/** Finds the AI apps on this computer, and connects and disconnects them. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AppId, AppView } from '../../shared/operations/clients';
import { AppError, toProblem } from '../../shared/problem';
import type { ClientConfig } from '../../shared/views';
import { fileFault } from '../host/process/home';
import { commandOnNode } from '../install/launch-command';
import { type Computer, type KnownApp, knownApps, thisComputer } from './catalog';
import { type ConfigFile, readConfig, replaceConfig, requireWritable } from './config-file';
import { configText, listsTwice, stateIn, withEntry, withoutEntry } from './entry';
import { treeOf } from './json-tree';

const TRIES = 3;

/** Names the app and the file in whatever goes wrong. */
function about<T>({ name }: KnownApp, file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const cause = error instanceof AppError ? error.message : `The system says that ${fileFault(error)}.`;
    throw new AppError('damaged', `ShowOnce cannot use the settings file of ${name}, and has left it as it is.`, {
      advice: cause,
      details: file,
    });
  }
}

function isPlainJson(text: string): boolean {
  try {
    JSON.parse(text.trim() || '{}');
    return true;
  } catch {
    return false;
  }
}

/** What ShowOnce reads past, and the app would not. */
function flawOf(app: KnownApp, { text, bom }: ConfigFile): string | undefined {
  const { name, strict } = app;
  if (strict && !isPlainJson(text))
    return `The settings file of ${name} has comments or a spare comma, which that app may refuse.`;
  if (strict && bom)
    return `The settings file of ${name} begins with an invisible mark, which that app may refuse. Connecting removes it.`;
  if (listsTwice(text, app)) return `The settings file of ${name} has two lists of servers. Only the last one counts.`;
  return undefined;
}

const isInstalled = ({ signs = [] }: KnownApp): boolean => signs.some(existsSync);

export class Apps {
  constructor(
    private readonly config: Pick<ClientConfig, 'launch' | 'warning'>,
    /** ShowOnce's data folder, which takes the backups. */
    private readonly home: string,
    private readonly computer: Computer = thisComputer(),
  ) {}

  list(): AppView[] {
    return knownApps(this.computer).map((app) => this.view(app));
  }

  get(id: AppId): AppView {
    return this.view(this.known(id));
  }

  connect(id: AppId): void {
    const app = this.editable(id);
    if (this.config.warning) throw new AppError('usage', this.config.warning);
    if (!isInstalled(app)) {
      throw new AppError('not_found', `${app.name} was not found on this computer.`, {
        advice: 'Install it and open it once, then try again.',
      });
    }
    this.edit(app, ({ text, bytes, bom }) => ({
      text: withEntry(bytes || !app.inherits ? text : readConfig(app.inherits).text, app, this.config.launch),
      // PowerShell writes one. Claude Desktop then refuses the file, and may replace it with an empty one.
      bom: app.strict ? '' : bom,
    }));
  }

  disconnect(id: AppId): void {
    const app = this.editable(id);
    this.edit(app, ({ text, bom }) => ({ text: withoutEntry(text, app, this.config.launch), bom }));
  }

  private known(id: AppId): KnownApp {
    const app = knownApps(this.computer).find((each) => each.id === id);
    if (!app) throw new AppError('usage', `ShowOnce knows no app named ${id}.`);
    return app;
  }

  private editable(id: AppId): KnownApp {
    const app = this.known(id);
    if (app.signs) return app;
    throw new AppError('usage', `ShowOnce does not edit the settings of ${app.name}.`, {
      advice: `“showonce connect ${id} --print” gives the text to paste.`,
    });
  }

  private view(app: KnownApp): AppView {
    const { id, name, files } = app;
    const view = {
      id,
      name,
      files,
      config: configText(app, app.onNode ? commandOnNode(this.home) : this.config.launch),
    };
    if (!isInstalled(app)) return { ...view, state: app.signs ? 'missing' : 'manual' };
    try {
      const read = files.map((path) =>
        about(app, path, () => {
          const file = readConfig(path);
          const state = stateIn(file.text, app, this.config.launch);
          const needsWriting = state !== 'found' && app.strict && file.bom;
          return { path, state: needsWriting ? 'outdated' : state, flaw: flawOf(app, file) };
        }),
      );
      const [state = 'found', other] = new Set(read.map((each) => each.state));
      const { flaw, path } = read.find((each) => each.flaw) ?? {};
      return {
        ...view,
        state: other ? 'outdated' : state,
        ...(flaw && { problem: { code: 'damaged', message: flaw, details: path } }),
      };
    } catch (error) {
      return { ...view, state: 'unreadable', problem: toProblem(error) };
    }
  }

  /** No file is written unless all of them can be. */
  private edit(app: KnownApp, change: (file: ConfigFile) => Pick<ConfigFile, 'text' | 'bom'>): void {
    const backups = join(this.home, 'app-backups', app.id);
    for (let tries = 0; tries < TRIES; tries++) {
      const edits = app.files.flatMap((path) =>
        about(app, path, () => {
          const file = readConfig(path);
          const { text, bom } = change(file);
          if (text === file.text && bom === file.bom) return [];
          treeOf(text);
          requireWritable(file);
          return [{ file, text: bom + text }];
        }),
      );
      if (edits.every(({ file, text }) => about(app, file.path, () => replaceConfig(file, text, backups)))) return;
    }
    throw new AppError('busy', `${app.name} keeps changing its settings file.`, { advice: 'Quit it, and try again.' });
  }
}
