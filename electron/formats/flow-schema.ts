/** The JSON Schema of a flow file. docs/flow.schema.json is a copy, which a test keeps current. */
import { z } from 'zod';
import { Condition } from '../../shared/conditions';
import { Flow } from '../../shared/flow';
import { Input } from '../../shared/inputs';
import { Reading } from '../../shared/reading';
import { Effects, Step } from '../../shared/steps';
import { ElementTarget, Fingerprint, Locator, Target } from '../../shared/target';

const PARTS = { Condition, Effects, ElementTarget, Fingerprint, Input, Locator, Reading, Step, Target };

export function flowJsonSchema(): object {
  const metadata = z.registry<{ id: string }>();
  for (const [id, part] of Object.entries(PARTS)) metadata.add(part, { id });
  const { $schema, properties, ...rest } = z.toJSONSchema(Flow, { io: 'input', metadata });
  return {
    $schema,
    title: 'ShowOnce flow',
    description:
      'A recorded browser task. Import also checks what a schema cannot: addresses, time zones, and that names are unique and known.',
    properties: { $schema: { type: 'string' }, ...properties },
    ...rest,
  };
}
