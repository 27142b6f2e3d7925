export const shortcuts = `
CREATE TABLE shortcuts (
  flow_id TEXT NOT NULL REFERENCES flows ON DELETE CASCADE,
  version INTEGER NOT NULL,
  -- Encrypted, since addresses and headers can hold keys.
  learned BLOB NOT NULL,
  PRIMARY KEY (flow_id, version)
) STRICT;

CREATE TABLE shortcuts_off (flow_id TEXT PRIMARY KEY REFERENCES flows ON DELETE CASCADE) STRICT;
`;
