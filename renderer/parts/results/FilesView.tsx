import { Button, Text } from '@radix-ui/themes';
import { File, FolderOpen, Image } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Result } from '../../../shared/problem';
import type { ShownResult } from '../../../shared/shown-results';
import { call } from '../../host';
import { attempt } from '../../shell/toasts';
import { Details } from '../Notes';
import { Picture } from '../Picture';
import { Pager } from './Pager';
import { TextView } from './TextView';

const FILES_AT_ONCE = 10;

function RunPicture(props: { runId: string; result: string; row: number; label: string }): ReactNode {
  const { runId, result, row, label } = props;
  const [png, setPng] = useState<Result<string>>();
  useEffect(() => {
    void call('getRunPicture', { runId, result, row }).then(setPng);
  }, [runId, result, row]);
  if (!png) return null;
  if (!png.ok)
    return (
      <Text size="2" color="gray">
        {png.problem.message}
      </Text>
    );
  return <Picture className="result-picture" src={`data:image/png;base64,${png.value}`} label={label} />;
}

/** Downloads or pictures, each under its name and, in a repeat, its item. */
export function FilesView({ runId, shown }: { runId: string; shown: ShownResult }): ReactNode {
  const [page, setPage] = useState(0);
  const { name: result, kind, rows } = shown;
  const from = page * FILES_AT_ONCE;
  const files = rows.slice(from, from + FILES_AT_ONCE).map(({ name, path: _path, text, ...item }, index) => ({
    row: from + index,
    label: [...Object.values(item), name].join(': '),
    text,
  }));
  return (
    <>
      {files.map(({ row, label, text }) => (
        <div key={row} className="result-file stack tight">
          <div className="row">
            {kind === 'pictures' ? <Image /> : <File />}
            <Text size="2" weight="medium" className="grow clip">
              {label}
            </Text>
            <Button
              size="1"
              variant="soft"
              color="gray"
              aria-label={`Show in folder: ${label}`}
              onClick={() => attempt('showRunFile', { runId, result, row })}
            >
              <FolderOpen />
              Show in folder
            </Button>
          </div>
          {kind === 'pictures' && <RunPicture runId={runId} result={result} row={row} label={label} />}
          {text && (
            <Details label="What is in it">
              <TextView text={String(text)} />
            </Details>
          )}
        </div>
      ))}
      <Pager
        page={page}
        pages={Math.ceil(rows.length / FILES_AT_ONCE)}
        text={`${from + 1} to ${from + files.length} of ${rows.length}`}
        onPage={setPage}
      />
    </>
  );
}
