import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { type Flow, isReadOnly } from '../../shared/flow';
import { FIXED_TOOL_NAMES, freeName } from '../../shared/names';
import { AppError } from '../../shared/problem';
import type { FlowDetail, FlowSummary } from '../../shared/views';
import type { PublishedFlow } from '../host/types';
import { NOT_A_CHECK } from './runs';

/** How long a deleted flow can be brought back. */
const UNDO_MS = 7 * 24 * 60 * 60 * 1000;
/** Reading every run of a busy flow would hold up the host. */
const PROVING_RUNS = 1000;

interface FlowRow {
  id: string;
  name: string;
  title: string;
  description: string;
  site: string;
  read_only: number;
  version: number;
  published: number;
  approval: number;
  published_version: number | null;
  published_name: string | null;
  updated_at: number;
  last_run: string | null;
}

/** `json_patch` leaves out an `upTo` that is null. */
const SELECT_FLOWS = `
  SELECT *, (
    SELECT json_patch('{}', json_object('id', id, 'status', status, 'startedAt', started_at, 'upTo', summary ->> 'upTo'))
    FROM runs WHERE flow_id = flows.id AND ${NOT_A_CHECK} ORDER BY seq DESC LIMIT 1
  ) AS last_run FROM flows`;

function toSummary(row: FlowRow): FlowSummary {
  return {
    id: row.id,
    name: row.name,
    title: row.title,
    description: row.description,
    site: row.site,
    version: row.version,
    readOnly: row.read_only === 1,
    published: row.published === 1,
    approval: row.approval === 1,
    hasUnpublishedChanges: row.published_version !== null && row.published_version !== row.version,
    updatedAt: row.updated_at,
    ...(row.last_run && { lastRun: JSON.parse(row.last_run) as FlowSummary['lastRun'] }),
  };
}

function summaryColumns(flow: Flow): Record<string, string | number> {
  const { name, title, description } = flow;
  return { name, title, description, site: flow.sites[0] ?? '', readOnly: Number(isReadOnly(flow)), now: Date.now() };
}

/** Flows and their versions. A saved version never changes. */
export class FlowStore {
  /** The published versions, so that a change to one flow does not parse them all again. */
  private served = new Map<string, Flow>();

  constructor(private readonly db: Database) {}

  list(): FlowSummary[] {
    const sql = `${SELECT_FLOWS} WHERE deleted_at IS NULL ORDER BY updated_at DESC, rowid DESC`;
    return this.db.prepare<[], FlowRow>(sql).all().map(toSummary);
  }

  get(id: string): FlowDetail {
    const row = this.row(id);
    const thumbnails = this.db
      .prepare<[string], [string, string]>('SELECT step_id, picture_id FROM thumbnails WHERE flow_id = ?')
      .raw()
      .all(id);
    return { ...toSummary(row), flow: this.version(id, row.version), thumbnails: Object.fromEntries(thumbnails) };
  }

  find(name: string): FlowDetail {
    const id = this.ownerOf(name);
    if (id) return this.get(id);
    throw new AppError('not_found', `There is no flow named “${name.slice(0, 100)}”.`, {
      advice: '“showonce list” shows the names.',
    });
  }

  /** The flows are shared between callers, and must not be changed. */
  published(): PublishedFlow[] {
    const sql = `SELECT id, versions.version, created_at AS savedAt, approval FROM flows
      JOIN versions ON flow_id = id AND versions.version = published_version
      WHERE published AND deleted_at IS NULL ORDER BY published_name`;
    const rows = this.db.prepare<[], { id: string; version: number; savedAt: number; approval: number }>(sql).all();
    const earlier = this.served;
    this.served = new Map();
    return rows.map(({ id, version, savedAt, approval }) => {
      // A restored backup can give a number to another version.
      const key = `${id} ${version} ${savedAt}`;
      const flow = earlier.get(key) ?? this.version(id, version);
      this.served.set(key, flow);
      return { flowId: id, version, flow, approval: approval === 1 };
    });
  }

  version(id: string, version: number): Flow {
    const sql = 'SELECT flow FROM versions WHERE flow_id = ? AND version = ?';
    const text = this.db.prepare<[string, number], string>(sql).pluck().get(id, version);
    if (text === undefined) throw new AppError('not_found', `That flow has no version ${version}.`);
    return JSON.parse(text) as Flow;
  }

  /** Newest first. */
  versions(id: string, limit: number): { version: number; savedAt: number }[] {
    const sql = 'SELECT version, created_at AS savedAt FROM versions WHERE flow_id = ? ORDER BY version DESC LIMIT ?';
    return this.db.prepare<[string, number], { version: number; savedAt: number }>(sql).all(id, limit);
  }

  /** The version that was published last, whether it is served now or not. */
  lastPublished(id: string): { version: number; flow: Flow } | undefined {
    const version = this.row(id).published_version;
    return version === null ? undefined : { version, flow: this.version(id, version) };
  }

  /** The versions that have lately run to their end, the latest run first. */
  provenVersions(id: string): number[] {
    const sql = `SELECT summary ->> 'version' AS proven FROM (
        SELECT seq, summary FROM runs WHERE flow_id = ? AND ${NOT_A_CHECK} AND status = 'done' AND summary ->> 'upTo' IS NULL
        ORDER BY seq DESC LIMIT ${PROVING_RUNS}
      ) GROUP BY proven ORDER BY max(seq) DESC`;
    return this.db.prepare<[string], number>(sql).pluck().all(id);
  }

  /** Whether it has failed since it last ran to its end. A test that was stopped, or ended at a chosen step, clears nothing. */
  hasLastFailed(id: string): boolean {
    const sql = `SELECT status FROM runs WHERE flow_id = ? AND ${NOT_A_CHECK}
      AND (status IN ('failed', 'unknown') OR (status = 'done' AND summary ->> 'upTo' IS NULL)) ORDER BY seq DESC LIMIT 1`;
    return (this.db.prepare<[string], string>(sql).pluck().get(id) ?? 'done') !== 'done';
  }

  freeName(wanted: string): string {
    return freeName(wanted, (name) => FIXED_TOOL_NAMES.includes(name) || this.ownerOf(name) !== undefined);
  }

  requireFreeName(name: string, exceptId?: string): void {
    const owner = this.ownerOf(name);
    if (owner === undefined || owner === exceptId) return;
    throw new AppError('duplicate', `The name “${name}” already belongs to the flow “${this.row(owner).title}”.`, {
      advice: `Choose another, such as “${this.freeName(name)}”.`,
    });
  }

  add(flow: Flow, thumbnails: Record<string, string> = {}): FlowDetail {
    this.requireFreeName(flow.name);
    const id = randomUUID();
    this.db.transaction(() => {
      this.db
        .prepare(`INSERT INTO flows (id, name, title, description, site, read_only, version, updated_at)
          VALUES (@id, @name, @title, @description, @site, @readOnly, 1, @now)`)
        .run({ id, ...summaryColumns(flow) });
      this.addVersion(id, 1, flow);
      this.addThumbnails(id, thumbnails);
    })();
    return this.get(id);
  }

  /** Picture ids by step id. They outlast their steps, which an Undo or an older version may bring back. */
  addThumbnails(id: string, thumbnails: Record<string, string>): void {
    const add = this.db.prepare('INSERT OR REPLACE INTO thumbnails VALUES (?, ?, ?)');
    for (const [stepId, pictureId] of Object.entries(thumbnails)) add.run(id, stepId, pictureId);
  }

  save(id: string, flow: Flow): FlowDetail {
    const row = this.row(id);
    this.requireFreeName(flow.name, id);
    const isSame = (version: number | null): version is number =>
      version !== null && JSON.stringify(this.version(id, version)) === JSON.stringify(flow);
    if (isSame(row.version)) return this.get(id);
    this.db.transaction(() => {
      // Editing back to what is published leaves nothing to publish.
      const version = isSame(row.published_version)
        ? row.published_version
        : this.addVersion(id, this.nextVersion(id), flow);
      this.db
        .prepare(`UPDATE flows SET name = @name, title = @title, description = @description, site = @site,
          read_only = @readOnly, version = @version, updated_at = @now WHERE id = @id`)
        .run({ id, version, ...summaryColumns(flow) });
    })();
    return this.get(id);
  }

  publish(id: string): FlowDetail {
    this.row(id);
    this.db
      .prepare('UPDATE flows SET published = 1, published_version = version, published_name = name WHERE id = ?')
      .run(id);
    return this.get(id);
  }

  setPublished(id: string, published: boolean): FlowDetail {
    if (this.row(id).published_version === null && published) return this.publish(id);
    this.db.prepare('UPDATE flows SET published = ? WHERE id = ?').run(Number(published), id);
    return this.get(id);
  }

  setApproval(id: string, approval: boolean): FlowDetail {
    this.row(id);
    this.db.prepare('UPDATE flows SET approval = ? WHERE id = ?').run(Number(approval), id);
    return this.get(id);
  }

  delete(id: string): void {
    this.row(id);
    this.db.prepare('UPDATE flows SET deleted_at = ? WHERE id = ?').run(Date.now(), id);
  }

  /** If another flow took its name meanwhile, it comes back under a new one, unpublished. */
  restore(id: string): FlowDetail {
    const row = this.db.prepare<[string], FlowRow>(`${SELECT_FLOWS} WHERE id = ? AND deleted_at IS NOT NULL`).get(id);
    if (!row) return this.get(id);
    const name = this.freeName(row.name);
    const clashes = name !== row.name || (row.published_name !== null && this.ownerOf(row.published_name));
    return this.db.transaction(() => {
      if (clashes) {
        this.db
          .prepare('UPDATE flows SET published = 0, published_version = NULL, published_name = NULL WHERE id = ?')
          .run(id);
      }
      this.db.prepare('UPDATE flows SET deleted_at = NULL, name = ? WHERE id = ?').run(name, id);
      return this.save(id, { ...this.version(id, row.version), name });
    })();
  }

  purgeDeleted(): void {
    this.db.prepare('DELETE FROM flows WHERE deleted_at < ?').run(Date.now() - UNDO_MS);
  }

  /** A flow holds its published name too, so that its callers never reach another flow. */
  private ownerOf(name: string): string | undefined {
    const sql = `SELECT id FROM flows WHERE name = @name AND deleted_at IS NULL
      UNION ALL SELECT id FROM flows WHERE published_name = @name AND deleted_at IS NULL`;
    return this.db.prepare<[{ name: string }], string>(sql).pluck().get({ name });
  }

  private row(id: string): FlowRow {
    const row = this.db.prepare<[string], FlowRow>(`${SELECT_FLOWS} WHERE id = ? AND deleted_at IS NULL`).get(id);
    if (!row) throw new AppError('not_found', 'That flow is no longer in the library.');
    return row;
  }

  private nextVersion(id: string): number {
    return this.db.prepare('SELECT max(version) + 1 FROM versions WHERE flow_id = ?').pluck().get(id) as number;
  }

  private addVersion(id: string, version: number, flow: Flow): number {
    this.db.prepare('INSERT INTO versions VALUES (?, ?, ?, ?)').run(id, version, JSON.stringify(flow), Date.now());
    return version;
  }
}
