import { Button, Text } from '@radix-ui/themes';
import { FileSpreadsheet } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { callerInputs } from '../../shared/flow';
import { quoteList } from '../../shared/inputs';
import { nameToWords } from '../../shared/names';
import type { FlowDetail } from '../../shared/views';
import { Note } from '../parts/Notes';
import { BatchCard } from './BatchCard';
import { Preview } from './Preview';
import { choose, refreshBatches, takeFile, useBatches, useDrafts } from './store';
import './batch.css';

function DropZone({ flowId, labels, isSmall }: { flowId: string; labels: string[]; isSmall: boolean }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className="batch-drop" data-small={isSmall}>
      <FileSpreadsheet />
      <div className="grow">
        <Text as="p" weight="medium">
          Drop a CSV or Excel file here to run this flow for every row
        </Text>
        <Text as="p" size="2" color="gray">
          {`Its columns can be named ${quoteList(labels, 6)}. You see a preview before anything runs.`}
        </Text>
      </div>
      <Button variant={isSmall ? 'soft' : 'solid'} onClick={() => picker.current?.click()}>
        Choose a file…
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".csv,.tsv,.txt,.xlsx,.xlsm"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) void takeFile(flowId, file);
          target.value = '';
        }}
      />
    </div>
  );
}

export function BatchTab({ detail }: { detail: FlowDetail }): ReactNode {
  const { id, flow, version } = detail;
  const draft = useDrafts((drafts) => drafts[id]);
  const batches = useBatches((all) => all[id]) ?? [];
  // A new version may take other inputs.
  useEffect(() => {
    void refreshBatches(id);
    choose(id);
  }, [id, version]);

  const labels = callerInputs(flow).map(({ label, name }) => label || nameToWords(name));
  if (draft) return <Preview detail={detail} draft={draft} />;
  return (
    <>
      {labels.length > 0 ? (
        <DropZone flowId={id} labels={labels} isSmall={batches.length > 0} />
      ) : (
        <Note tone="gray">This flow takes no inputs, so every row would do the same.</Note>
      )}
      {batches.map((batch, at) => (
        <BatchCard key={batch.id} batch={batch} detail={detail} isLatest={at === 0} />
      ))}
    </>
  );
}
