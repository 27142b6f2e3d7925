/** The Connect and Help screens' operations. */
import { existsSync } from 'node:fs';
import { type FileFilter, shell } from 'electron';
import type { Handlers, hostOperations } from '../../shared/contract';
import type { clientOperations, Finding } from '../../shared/operations/clients';
import { AppError } from '../../shared/problem';
import { Apps } from '../clients/apps';
import { type AskHost, examine } from '../doctor/examine';
import { reportOf } from '../doctor/report';

type SaveAs = (
  title: string,
  defaultPath: string,
  filter: FileFilter,
  content: () => Promise<string | Buffer>,
) => Promise<string | null>;

export function clientHandlers(
  host: Handlers<typeof hostOperations>,
  saveAs: SaveAs,
  home: string,
): Handlers<typeof clientOperations> {
  const apps = async (): Promise<Apps> => new Apps(await host.getClientConfig(), home);
  const ask = (async (question) => host[question](undefined as never)) as AskHost;
  let shown: Finding[] | undefined;
  return {
    listApps: async () => (await apps()).list(),
    connectApp: async ({ app }) => (await apps()).connect(app),
    disconnectApp: async ({ app }) => (await apps()).disconnect(app),
    async showAppFile({ app }) {
      const { problem, files } = (await apps()).get(app);
      const file = files.find((each) => each === problem?.details) ?? files.find(existsSync);
      if (!file) throw new AppError('not_found', 'That app has no settings file yet.');
      shell.showItemInFolder(file);
    },
    saveBundle: () =>
      saveAs('Save the extension', 'ShowOnce.mcpb', { name: 'MCP bundles', extensions: ['mcpb'] }, async () =>
        Buffer.from(await host.getBundle(), 'base64'),
      ),
    async examine() {
      shown = await examine(ask);
      return shown;
    },
    saveReport: () =>
      saveAs('Save the report', 'ShowOnce report.txt', { name: 'Text files', extensions: ['txt'] }, async () =>
        reportOf(shown ?? (await examine(ask)), home),
      ),
  };
}
