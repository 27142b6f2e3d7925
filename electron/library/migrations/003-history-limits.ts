export const historyLimits = `
-- Filled in some time after a run has ended, so that the history's size is known without reading it.
CREATE TABLE run_sizes (
  seq INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  ended_at INTEGER NOT NULL,
  -- With its pictures.
  bytes INTEGER NOT NULL
) STRICT;

-- These runs were made when there were no limits, and stay until the user sets one.
INSERT INTO settings SELECT 'historyHeldUpTo', seq FROM runs ORDER BY seq DESC LIMIT 1;
`;
