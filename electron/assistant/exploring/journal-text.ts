/** A flow and its journal as text for a model. */
import { callerInputs, type Flow } from '../../../shared/flow';
import { resultsOf } from '../../../shared/results';
import { sentenceText } from '../../../shared/sentences';
import type { Attempt } from './attempt';
import { drafted } from './drafting';
import { placeholdersOf } from './secrets';

export function flowText(flow: Flow, remark: (stepId: string) => string | undefined = () => undefined): string {
  const values = Object.fromEntries(flow.inputs.map(({ name, fixed }) => [name, fixed ?? `{{${name}}}`]));
  const steps = flow.steps.map((step, index) => {
    const marks = [step.changes && 'changes the site', step.off && 'switched off', remark(step.id)].filter(Boolean);
    return `${index + 1}. ${sentenceText(step, values)}${marks.length > 0 ? ` (${marks.join('; ')})` : ''}`;
  });
  const inputs = callerInputs(flow).map(({ name, example }) => `${name} = ${JSON.stringify(example)}`);
  const results = resultsOf(flow).map(({ name, kind, columns }) =>
    kind === 'markdown'
      ? `${name} (the page’s text)`
      : `${name} (${columns?.map((column) => column.name).join(', ') ?? 'one value'})`,
  );
  return [
    ...(flow.signIn ? [`When it has to, it first signs in as “${flow.signIn.account}”.`] : []),
    'Steps:',
    ...steps,
    `Inputs: ${inputs.join(', ') || 'none'}`,
    `Results: ${results.join('; ')}`,
  ].join('\n');
}

export async function journalText(attempt: Attempt, plan?: string): Promise<string> {
  const { draft } = await drafted(attempt);
  const { origin, intents } = attempt;
  const old = origin?.detail.flow.steps.map(({ id }) => id) ?? [];
  let lastWhy: string | undefined;
  const remark = (id: string): string | undefined => {
    const [why, last] = [intents.get(id), lastWhy];
    lastWhy = why;
    if (!old.includes(id)) return why && why !== last ? `why: ${why}` : undefined;
    return old.indexOf(id) < (origin?.place ?? 0) ? 'replayed' : 'old step, not done yet';
  };
  const secrets = placeholdersOf(attempt);
  return [
    plan && `Plan: ${plan}`,
    attempt.start,
    flowText(draft.flow, remark),
    ...(draft.flow.notices ?? []),
    secrets.length > 0 && `Secrets that you can type: ${secrets.join(', ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}
