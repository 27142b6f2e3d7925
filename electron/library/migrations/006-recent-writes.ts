/** Before each call that changes something, the flow's latest writes are found without reading its whole history. */
export const recentWrites = `
CREATE INDEX runs_that_wrote ON runs (flow_id, started_at + coalesce(summary ->> 'durationMs', 0)) WHERE wrote;
`;
