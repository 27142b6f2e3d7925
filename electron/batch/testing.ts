import type { Flow } from '../../shared/flow';
import type { Input } from '../../shared/inputs';
import { searchFlow } from '../mcp/testing';

const input = (name: string, label: string, type: Input['type'], optional = true): Input => ({
  name,
  label,
  description: '',
  type,
  example: { text: 'a', number: 1, boolean: true, date: '2026-01-01', list: ['a'], file: 'a.pdf' }[type],
  optional,
});

/** It has an input of each type, and only the customer is required. */
export function rowsFlow(changes: Partial<Flow> = {}): Flow {
  const inputs = [
    input('customer', '客户', 'text', false),
    input('code', 'Post code', 'text'),
    input('amount', 'Größe', 'number'),
    input('due', 'Due date', 'date'),
    input('urgent', 'Urgent', 'boolean'),
    input('tags', 'Tags', 'list'),
    input('scan', 'Scan', 'file'),
  ];
  const flow = searchFlow('rows', 'https://example.com/');
  return {
    ...flow,
    inputs,
    steps: [{ id: 'open', kind: 'open', url: 'https://example.com/{{customer}}' }],
    ...changes,
  };
}
