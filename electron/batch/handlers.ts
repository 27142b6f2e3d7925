import { randomUUID } from 'node:crypto';
import { type BatchPreview, isReady } from '../../shared/batch';
import type { Handlers } from '../../shared/contract';
import { isReadOnly } from '../../shared/flow';
import type { BatchRequest, batchOperations } from '../../shared/operations/batches';
import { AppError } from '../../shared/problem';
import { foldersIn } from '../../shared/settings';
import type { Caller } from '../host/types';
import type { StoredRow } from '../library/batches';
import type { Library } from '../library/library';
import { allowedFile } from '../replay/files';
import type { BatchService } from './batch-service';
import { type Earlier, findEarlier, mayRun } from './earlier';
import { batchFile, batchSheet, rowView } from './output';
import { type Plan, planBatch } from './plan';

export interface BatchParts {
  library: Library;
  batches: BatchService;
  home: string;
}

export function batchHandlers(
  { library, batches, home }: BatchParts,
  caller: Caller,
): Handlers<typeof batchOperations> {
  const store = library.batches;

  const plan = ({ flowId, base64, choices }: BatchRequest, sampleSize = 0): Promise<Plan> => {
    const uploadFolders = foldersIn(library.settings.all().uploadFolders);
    const checkFile = (path: string) => allowedFile(path, { home, uploadFolders });
    return planBatch(library.flows.get(flowId).flow, Buffer.from(base64, 'base64'), choices, { sampleSize, checkFile });
  };

  /** Not async: nothing may start between this look at the earlier batches and the new one's start. */
  const compare = ({ flowId, fileName, choices }: BatchRequest, { preview, rows }: Plan): [BatchPreview, Earlier] => {
    batches.recover();
    const changes = !isReadOnly(library.flows.get(flowId).flow);
    const batch = { flowId, fileName, changes, headings: preview.headings };
    const earlier = findEarlier(store, batch, isReady(preview) ? rows : [], choices.repeats);
    for (const each of earlier.batches) batches.requireIdle(each);
    const questions = [...preview.questions, ...(earlier.question ? [earlier.question] : [])];
    const notes = [...preview.notes, ...(earlier.note ? [earlier.note] : [])];
    const toRun = rows.length - earlier.kept.filter((row) => row && !mayRun(row.state)).length;
    return [{ ...preview, questions, notes, toRun, changes }, earlier];
  };

  return {
    previewBatch: async (request) => compare(request, await plan(request, request.sample))[0],
    async startBatch(request) {
      const planned = await plan(request);
      const [preview, { batches: taken, same, kept }] = compare(request, planned);
      if (!isReady(preview))
        throw new AppError('usage', 'The file has faults or open questions, so nothing was run.', {
          advice: 'Choose the file again to see them.',
        });
      const id = same?.id ?? randomUUID();
      const rows = planned.rows.map((row, at): StoredRow => {
        const old = kept[at];
        if (!old) return { ...row, state: 'waiting', runId: null, tries: 0 };
        return { ...old, ...row, outcome: store.outcomeOf(old.batchId, old.line) };
      });
      library.transaction(() => {
        for (const batch of taken) store.save({ ...batch, isReplaced: true });
        store.delete(id);
        store.save({
          id,
          flowId: request.flowId,
          startedAt: same?.startedAt ?? Date.now(),
          fileNames: [...new Set([request.fileName, ...taken.flatMap(({ fileNames }) => fileNames)])],
          headings: preview.headings,
          maxRows: request.choices.maxRows,
          changes: preview.changes,
          isRepeat: same ? same.isRepeat : request.choices.repeats === 'run',
        });
        store.addRows(id, rows);
      });
      return batches.run(id, caller, true);
    },
    resumeBatch: ({ id, failed }) => batches.run(id, caller, failed ?? false),
    pauseBatch: ({ id }) => batches.pause(id),
    waitForBatch: ({ id }) => batches.wait(id),
    listBatches: ({ flowId }) => store.list(flowId).map(({ id }) => batches.view(id)),
    listBatchRows: ({ id, ...page }) => store.rows(id, page).map(rowView),
    exportBatch: async ({ id, format, locale }) =>
      (await batchFile(batchSheet(store.get(id), store.rows(id)), format, locale)).toString('base64'),
    deleteBatch({ id }) {
      batches.requireIdle(store.get(id));
      store.delete(id);
    },
  };
}
