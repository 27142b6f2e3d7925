export const library = `
CREATE TABLE flows (
  id TEXT PRIMARY KEY,
  -- These five repeat the current version, so that the library lists without parsing flows.
  name TEXT NOT NULL,
  title TEXT NOT NULL,
  description TEXT NOT NULL,
  site TEXT NOT NULL,
  read_only INTEGER NOT NULL,
  version INTEGER NOT NULL,
  published INTEGER NOT NULL DEFAULT 0,
  published_version INTEGER,
  published_name TEXT,
  updated_at INTEGER NOT NULL,
  deleted_at INTEGER
) STRICT;
CREATE UNIQUE INDEX flows_by_name ON flows (name) WHERE deleted_at IS NULL;
CREATE INDEX flows_by_published_name ON flows (published_name);

CREATE TABLE versions (
  flow_id TEXT NOT NULL REFERENCES flows ON DELETE CASCADE,
  version INTEGER NOT NULL,
  flow TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (flow_id, version)
) STRICT;

CREATE TABLE pictures (id TEXT PRIMARY KEY, jpeg BLOB NOT NULL) STRICT;

CREATE TABLE thumbnails (
  flow_id TEXT NOT NULL REFERENCES flows ON DELETE CASCADE,
  step_id TEXT NOT NULL,
  picture_id TEXT NOT NULL,
  PRIMARY KEY (flow_id, step_id)
) STRICT;

CREATE TABLE runs (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  flow_id TEXT NOT NULL,
  status TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  -- A step that changes something has begun.
  wrote INTEGER NOT NULL DEFAULT 0,
  summary TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_flow ON runs (flow_id, seq);
CREATE INDEX runs_under_way ON runs (seq) WHERE status = 'running';

CREATE TABLE sign_ins (
  site TEXT NOT NULL,
  account TEXT NOT NULL,
  -- The steps that sign in, and the sites that they visit.
  procedure TEXT,
  -- Both encrypted.
  secrets BLOB,
  session BLOB,
  -- Grows with each recording, which makes a browser context that holds the older session obsolete.
  revision INTEGER NOT NULL,
  recorded_at INTEGER NOT NULL,
  PRIMARY KEY (site, account)
) STRICT;

-- The recording in progress, so that a crash loses no step.
CREATE TABLE drafts (id TEXT PRIMARY KEY, draft TEXT NOT NULL) STRICT;

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
`;
