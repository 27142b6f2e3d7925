import { Button, Progress, Text } from '@radix-ui/themes';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { ProblemNote } from '../parts/Notes';
import { downloadBrowser, useRecord } from './store';

export function BrowserOffer(): ReactNode {
  const { downloadPercent: percent, downloadProblem } = useRecord();
  return (
    <div className="panel padded stack">
      <div className="row">
        <div className="grow">
          <Text as="p" size="2" weight="medium">
            ShowOnce needs a browser
          </Text>
          <Text as="p" size="2" color="gray">
            It works with Chrome, Edge or Chromium, and found none. Install one, or let ShowOnce download its own.
          </Text>
        </div>
        <Button disabled={percent !== undefined} onClick={downloadBrowser}>
          <Download />
          Download a browser
        </Button>
      </div>
      {percent !== undefined && (
        <div className="row">
          <Progress aria-label="Download" value={Math.min(100, Math.max(0, percent))} />
          <Text size="2" color="gray">
            {percent < 100 ? `${Math.round(percent)}%` : 'Unpacking…'}
          </Text>
        </div>
      )}
      {downloadProblem && <ProblemNote problem={downloadProblem} />}
    </div>
  );
}
