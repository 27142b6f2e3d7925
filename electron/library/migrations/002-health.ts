export const health = `
CREATE TABLE health (
  flow_id TEXT PRIMARY KEY REFERENCES flows ON DELETE CASCADE,
  -- The user has taken the flow off the schedule of checks.
  opted_out INTEGER NOT NULL DEFAULT 0,
  state TEXT,
  notes TEXT NOT NULL DEFAULT '{}'
) STRICT;
`;
