import type { ReactNode } from 'react';
import { differencesBetween } from '../../../shared/differences';
import type { Flow } from '../../../shared/flow';
import type { FlowDetail } from '../../../shared/views';
import { Details } from '../../parts/Notes';
import { StepList } from '../../parts/StepList';
import { EditDialog } from '../EditDialog';
import { Differences } from './Differences';

interface RestoreDialogProps {
  detail: FlowDetail;
  version: number;
  flow: Flow;
  onClose(): void;
}

export function RestoreDialog({ detail, version, flow, onClose }: RestoreDialogProps): ReactNode {
  const differences = differencesBetween(detail.flow, flow);
  const isSame = differences.length === 0;
  return (
    <EditDialog
      title={`Restore version ${version}?`}
      lead={
        isSame
          ? 'It is the same as the current version.'
          : `The flow will change as below.${detail.published ? ' The published tool stays as it is.' : ''}`
      }
      saveLabel="Restore"
      change={isSame ? undefined : () => flow}
      onClose={onClose}
    >
      {!isSame && (
        <div className="panel padded">
          <Differences differences={differences} />
        </div>
      )}
      <Details label={`The steps of version ${version}`}>
        <StepList steps={flow.steps} signInSteps={[]} inputs={flow.inputs} thumbnails={detail.thumbnails} />
      </Details>
    </EditDialog>
  );
}
