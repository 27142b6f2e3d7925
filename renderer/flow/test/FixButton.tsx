import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { ProblemCode } from '../../../shared/problem';
import { inputsIn } from '../../../shared/template';
import type { FlowDetail } from '../../../shared/views';
import { useRecord } from '../../record/store';
import { go, openFlow } from '../../shell/navigation';

const CURED_BY_RECORDING: readonly ProblemCode[] = [
  'target_missing',
  'target_ambiguous',
  'no_effect',
  'off_site',
  'sign_in',
];

function offerRecording({ flow, site }: FlowDetail): void {
  const [first] = flow.steps;
  const address = first?.kind === 'open' && inputsIn(first.url).length === 0 ? first.url : site;
  useRecord.setState({ address, problem: undefined });
  go({ screen: 'record' });
}

/** The one thing in the app that may cure a failure of this kind, if there is one. */
export function FixButton({ detail, code }: { detail: FlowDetail; code: ProblemCode }): ReactNode {
  const record = CURED_BY_RECORDING.includes(code);
  if (!record && code !== 'timeout' && code !== 'check') return null;
  return (
    <Button variant="surface" color="gray" onClick={() => (record ? offerRecording(detail) : openFlow(detail.id))}>
      {record ? 'Record it again' : 'Review the flow'}
    </Button>
  );
}
