/** Small valid flows for unit tests. */
import type { Flow } from './flow';
import type { Target } from './target';

export const SEEDED = { seed: 20_261_225, numRuns: 300 };

export function sampleTarget(label: string): Target {
  return {
    label,
    locators: [{ by: 'role', role: 'textbox', name: label }],
    fingerprint: {
      tag: 'input',
      role: 'textbox',
      name: label,
      attributes: {},
      classes: [],
      shape: 'form>input',
      box: { x: 0, y: 0, width: 9, height: 9 },
    },
  };
}

export function sampleFlow(changes: Partial<Flow> = {}): Flow {
  return {
    format: 'showonce-flow',
    formatVersion: 1,
    name: 'find_orders',
    title: 'Find Müller’s orders 订单',
    description: 'Lists orders.',
    sites: ['https://shop.example'],
    inputs: [{ name: 'customer', label: 'Customer', description: '', type: 'text', example: 'Acme' }],
    steps: [
      { id: 'a', kind: 'open', url: 'https://shop.example/orders' },
      { id: 'b', kind: 'type', target: sampleTarget('Customer'), value: '{{customer}}' },
    ],
    browser: { width: 1280, height: 800, locale: 'en-GB', timeZone: 'Europe/London', visible: false },
    timeLimits: { stepSeconds: 30, runSeconds: 600 },
    ...changes,
  };
}
