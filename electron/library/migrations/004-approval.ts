/** A tool that was already serving changes goes on without approval. One that only read has nothing to keep. */
export const approval = `
ALTER TABLE flows ADD COLUMN approval INTEGER NOT NULL DEFAULT 1;

UPDATE flows SET approval = 0 WHERE published AND EXISTS (
  SELECT 1 FROM versions WHERE flow_id = flows.id AND versions.version = flows.published_version AND NOT coalesce(
    flow ->> 'readOnly',
    NOT EXISTS (SELECT 1 FROM json_each(flow, '$.steps') WHERE value ->> 'changes' AND NOT coalesce(value ->> 'off', 0))
  )
);
`;
