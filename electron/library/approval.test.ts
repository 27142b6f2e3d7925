import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Flow } from '../../shared/flow';
import { sampleFlow } from '../../shared/testing';
import { openDatabase } from './database';
import { FlowStore } from './flows';
import { MIGRATIONS } from './migrations';

function libraryFile(): string {
  const home = mkdtempSync(join(tmpdir(), 'showonce-approval-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return join(home, 'library.sqlite');
}

function flowWith(marks: { changes?: boolean; off?: boolean }, readOnly?: boolean): Flow {
  const flow = sampleFlow({ readOnly });
  return { ...flow, steps: flow.steps.map((step) => ({ ...step, ...marks })) };
}

test('of a released library, only the tools that were serving changes go without approval', () => {
  const file = libraryFile();
  const cases: Record<string, [flow: Flow, published: number, approval: boolean]> = {
    writes: [flowWith({ changes: true }), 1, false],
    said_to_write: [flowWith({}, false), 1, false],
    not_published: [flowWith({ changes: true }), 0, true],
    reads: [flowWith({}), 1, true],
    said_to_read: [flowWith({ changes: true }, true), 1, true],
    switched_off: [flowWith({ changes: true, off: true }), 1, true],
  };
  const released = openDatabase(file, MIGRATIONS.slice(0, 1));
  for (const [name, [flow, published]] of Object.entries(cases)) {
    released
      .prepare("INSERT INTO flows VALUES (@name, @name, @name, '', '', 0, 1, @published, 1, @name, 0, NULL)")
      .run({ name, published });
    released.prepare('INSERT INTO versions VALUES (?, 1, ?, 0)').run(name, JSON.stringify(flow));
  }
  released.close();

  const db = openDatabase(file);
  const flows = new FlowStore(db);
  for (const [name, [flow, , approval]] of Object.entries(cases))
    expect(flows.get(name), name).toMatchObject({ approval, flow: JSON.parse(JSON.stringify(flow)) });
  db.close();
});

test('a new tool asks, and publishing its changes leaves the choice alone', () => {
  const db = openDatabase(libraryFile());
  const flows = new FlowStore(db);
  const { id } = flows.add(flowWith({ changes: true }));
  expect(flows.publish(id).approval).toBe(true);
  flows.setApproval(id, false);
  flows.save(id, { ...flowWith({ changes: true }), title: 'Edited' });
  flows.publish(id);
  expect(flows.published()).toMatchObject([{ approval: false, flow: { title: 'Edited' } }]);
  db.close();
});
