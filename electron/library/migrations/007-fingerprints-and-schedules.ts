export const fingerprintsAndSchedules = `
CREATE TABLE fingerprints (
  flow_id TEXT NOT NULL REFERENCES flows ON DELETE CASCADE,
  version INTEGER NOT NULL,
  step_id TEXT NOT NULL,
  target TEXT NOT NULL,
  PRIMARY KEY (flow_id, version, step_id)
) STRICT;

CREATE TABLE schedules (
  id TEXT PRIMARY KEY,
  flow_id TEXT NOT NULL REFERENCES flows ON DELETE CASCADE,
  schedule TEXT NOT NULL
) STRICT;
`;
