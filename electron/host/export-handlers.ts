import { join } from 'node:path';
import type { Handlers } from '../../shared/contract';
import { type Flow, isReadOnly } from '../../shared/flow';
import type { exportOperations } from '../../shared/operations/exports';
import { SERVER_FILE, serverName, writeServer } from '../formats/mcp-server/folder';
import { clientEntry, secretVariables } from '../formats/mcp-server/readme';
import { writeTest } from '../formats/playwright-test/test-file';
import type { Library } from '../library/library';

export function exportHandlers(library: Library, distDir: string): Handlers<typeof exportOperations> {
  // As it runs now, with its renewed sign-in and learnt fingerprints, since an export cannot look those up.
  const flowOf = (flowId: string): Flow =>
    library.signIns.withRenewal(library.fingerprints.applyTo({ ...library.flows.get(flowId), flowId }));
  const practiceNote = (flows: Flow[]): string[] =>
    flows.some(({ sites }) => sites.includes(`http://127.0.0.1:${library.settings.read('practicePort')}`))
      ? ['The practice site is part of ShowOnce, so this works only while ShowOnce has that site open.']
      : [];
  return {
    exportTest({ id }) {
      const flow = flowOf(id);
      const test = writeTest(flow);
      return { ...test, notes: [...test.notes, ...practiceNote([flow])] };
    },
    async exportServer({ ids, folder }) {
      const flows = [...new Set(ids)].map(flowOf);
      await writeServer(folder, flows, distDir);
      const approval = flows.every(isReadOnly)
        ? []
        : ['Before a change, the server asks for approval through the AI app. Its README says how to turn that off.'];
      return {
        folder,
        config: clientEntry(serverName(flows), flows, join(folder, SERVER_FILE)),
        variables: secretVariables(flows),
        notes: [...approval, ...practiceNote(flows)],
      };
    },
  };
}
