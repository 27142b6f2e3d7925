import { DEFAULT_TIME_LIMITS, FLOW_FORMAT, FLOW_FORMAT_VERSION, type Flow } from '../../shared/flow';

/** A flow that opens `address` with `?q=` and its one input, `query`, and returns the page as `content`. */
export function searchFlow(name: string, address: string, changes: Partial<Flow> = {}): Flow {
  return {
    format: FLOW_FORMAT,
    formatVersion: FLOW_FORMAT_VERSION,
    name,
    title: 'Search the shelf',
    description: 'Finds things on the shelf.',
    sites: [new URL(address).origin],
    inputs: [{ name: 'query', label: 'Query', description: 'What to look for', type: 'text', example: 'lamp' }],
    steps: [{ id: 'open', kind: 'open', url: `${address}?q={{query}}` }],
    browser: { width: 1000, height: 700, locale: 'en-US', timeZone: 'UTC', visible: false },
    timeLimits: DEFAULT_TIME_LIMITS,
    ...changes,
  };
}
