import { DEFAULT_TIME_LIMITS, FLOW_FORMAT, FLOW_FORMAT_VERSION, type Flow } from '../../shared/flow';
import type { Target } from '../../shared/target';

export function target(tag: string, role: string, name: string): Target {
  const box = { x: 0, y: 0, width: 100, height: 20 };
  return {
    label: name,
    locators: [{ by: 'role', role, name }],
    fingerprint: { tag, role, name, attributes: {}, classes: [], shape: tag, box },
  };
}

/** A flow with two inputs and a table, for editing. No page has its fields. */
export function orderFlow(changes: Partial<Flow> = {}, site = 'https://shop.example'): Flow {
  const columns = ['Number', 'Customer', 'Total'].map((label) => ({ name: label.toLowerCase(), label, source: label }));
  return {
    format: FLOW_FORMAT,
    formatVersion: FLOW_FORMAT_VERSION,
    name: 'find_orders',
    title: 'Find orders',
    description: 'Lists the orders of one customer.',
    sites: [site],
    inputs: [
      { name: 'customer', label: 'Customer', description: 'Who ordered', type: 'text', example: 'Acme' },
      { name: 'days', label: 'Days', description: 'How far back to look', type: 'number', example: 7 },
    ],
    steps: [
      { id: 'open', kind: 'open', url: `${site}/search` },
      { id: 'customer', kind: 'type', target: target('input', 'textbox', 'Customer'), value: '{{customer}}' },
      { id: 'days', kind: 'type', target: target('input', 'textbox', 'Days'), value: '{{days}}' },
      { id: 'search', kind: 'click', target: target('button', 'button', 'Search') },
      {
        id: 'read',
        kind: 'read',
        name: 'orders',
        target: target('table', 'table', 'Orders'),
        reading: { as: 'table', columns, otherLists: [] },
      },
    ],
    browser: { width: 1000, height: 700, locale: 'en-US', timeZone: 'UTC', visible: false },
    timeLimits: DEFAULT_TIME_LIMITS,
    ...changes,
  };
}
