/** Usage: large-library HOME SITE FLOWS RUNS. Fills a data folder. It opens SQLite, so it runs on Electron's Node. */
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { LIBRARY_FILE, openLibrary } from '../../electron/library/library';
import { searchFlow } from '../../electron/mcp/testing';
import { orderFlow, target } from '../../renderer/flow/testing';
import type { RunStep } from '../../shared/run';
import type { Step } from '../../shared/steps';

const MINUTE = 60_000;
/** So many runs are saved one by one. The rest are copies. */
const BATCH = 2000;
const unused = (): Promise<never> => Promise.reject(new Error('There is no keychain.'));

async function fill(home: string, site: string, flowCount: number, runCount: number): Promise<void> {
  const library = await openLibrary(home, { isAvailable: async () => false, encrypt: unused, decrypt: unused });
  const clicks = Array.from(
    { length: 10 },
    (_, at): Step => ({ id: `click${at}`, kind: 'click', target: target('a', 'link', `Section ${at}`) }),
  );
  const steps = clicks.map(({ id }): RunStep => ({ id, sentence: 'Click “Section”', signIn: false, state: 'done' }));
  library.transaction(() => {
    const flows = Array.from({ length: flowCount }, (_, at) => {
      const flow = orderFlow({ name: `find_orders_${at}`, title: `Find orders ${at}` }, site);
      const added = at === 0 ? searchFlow('search', `${site}/`) : { ...flow, steps: [...flow.steps, ...clicks] };
      return library.flows.publish(library.flows.add(added).id);
    });
    for (let at = 0; at < Math.min(runCount, BATCH); at++) {
      // Half of the history is that of the flow which is called.
      const { id: flowId = '', title = '', name: tool = '' } = flows[at % 2 ? 0 : (at / 2) % flowCount] ?? {};
      library.runs.save({
        id: randomBytes(9).toString('hex'),
        flowId,
        title,
        tool,
        version: 1,
        caller: { kind: 'mcp', name: 'A client' },
        inputs: { customer: 'Acme' },
        inputLabels: { customer: 'Customer' },
        status: 'done',
        startedAt: Date.now() - (runCount - at) * MINUTE,
        durationMs: 500,
        steps,
        result: { content: 'x'.repeat(600) },
      });
    }
  });
  library.settings.set('guideDone', true);
  library.settings.set('port', 0);
  // As the upkeep of a library in use has done.
  await library.history.usage();
  library.backups.copyDaily();
  library.close();
  const db = new Sqlite(join(home, LIBRARY_FILE));
  db.pragma('synchronous = OFF');
  for (let made = BATCH; made < runCount; made += BATCH) {
    db.exec(`INSERT INTO runs (seq, id, flow_id, status, started_at, summary, detail)
        SELECT seq + ${made}, '${made}-' || id, flow_id, status, started_at, replace(summary, id, '${made}-' || id), detail
        FROM runs WHERE seq <= ${BATCH};
      INSERT INTO run_sizes SELECT seq + ${made}, ended_at, bytes FROM run_sizes WHERE seq <= ${BATCH}`);
  }
  db.close();
}

const [home = '', site = '', flows, runs] = process.argv.slice(2);
void fill(home, site, Number(flows), Number(runs));
