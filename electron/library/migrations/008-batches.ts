export const batches = `
CREATE TABLE batches (
  id TEXT PRIMARY KEY,
  flow_id TEXT NOT NULL REFERENCES flows ON DELETE CASCADE,
  started_at INTEGER NOT NULL,
  facts TEXT NOT NULL
) STRICT;

CREATE TABLE batch_rows (
  batch_id TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
  line INTEGER NOT NULL,
  state TEXT NOT NULL,
  -- Its latest run, noted before that takes a step.
  run_id TEXT,
  tries INTEGER NOT NULL,
  inputs TEXT NOT NULL,
  cells TEXT NOT NULL,
  outcome TEXT NOT NULL,
  PRIMARY KEY (batch_id, line)
) STRICT;
CREATE INDEX batch_rows_by_state ON batch_rows (batch_id, state);
CREATE INDEX batch_rows_under_way ON batch_rows (batch_id) WHERE state = 'running';
`;
