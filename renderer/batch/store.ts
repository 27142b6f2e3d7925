import type { DragEvent } from 'react';
import { create } from 'zustand';
import { BATCH_LIMITS, type BatchChoices, type BatchPreview, type BatchView } from '../../shared/batch';
import type { Problem } from '../../shared/problem';
import { editorFor } from '../flow/editor';
import { call, on } from '../host';
import { base64Of, isForImport } from '../parts/chosen-files';
import { openFlow } from '../shell/navigation';
import { attempt, toastProblem } from '../shell/toasts';

const SAMPLE_ROWS = 5;

/** A file that has been chosen and not started. */
export interface Draft {
  fileName: string;
  base64: string;
  choices: BatchChoices;
  preview?: BatchPreview;
  problem?: Problem;
  isBusy: boolean;
}

/** By flow. */
export const useDrafts = create<Record<string, Draft | undefined>>(() => ({}));
export const useBatches = create<Record<string, BatchView[] | undefined>>(() => ({}));

export const setDraft = (flowId: string, draft?: Draft): void => useDrafts.setState({ [flowId]: draft });

export async function refreshBatches(flowId: string): Promise<void> {
  const result = await attempt('listBatches', { flowId });
  if (result.ok) useBatches.setState({ [flowId]: result.value });
}

on('batch', (view) => {
  const known = useBatches.getState()[view.flowId];
  if (known?.some(({ id }) => id === view.id))
    useBatches.setState({ [view.flowId]: known.map((each) => (each.id === view.id ? view : each)) });
  else if (known) void refreshBatches(view.flowId);
});

async function check(flowId: string, from: Draft): Promise<void> {
  const draft = { ...from, isBusy: true };
  setDraft(flowId, draft);
  await editorFor(flowId).save();
  const { fileName, base64, choices } = draft;
  const result = await call('previewBatch', { flowId, fileName, base64, choices, sample: SAMPLE_ROWS });
  if (useDrafts.getState()[flowId] !== draft) return;
  const found = result.ok ? { preview: result.value, problem: undefined } : { problem: result.problem };
  setDraft(flowId, { ...draft, ...found, isBusy: false });
}

/** With no change, it only checks again. */
export function choose(flowId: string, change: BatchChoices = {}): void {
  const draft = useDrafts.getState()[flowId];
  if (!draft?.base64) return;
  // Another sheet or line has other columns.
  const reset = {
    ...('sheet' in change && { header: undefined }),
    ...(('sheet' in change || 'header' in change) && { columns: {} }),
  };
  void check(flowId, { ...draft, choices: { ...draft.choices, ...reset, ...change } });
}

export async function takeFile(flowId: string, file: File): Promise<void> {
  const draft: Draft = { fileName: file.name, base64: '', choices: {}, isBusy: false };
  const tooLarge = `The file is larger than ${BATCH_LIMITS.fileBytes / 1e6} MB, the most that a batch reads.`;
  openFlow(flowId, 'batch');
  const read = await base64Of(file, BATCH_LIMITS.fileBytes, tooLarge);
  if (read.ok) await check(flowId, { ...draft, base64: read.value });
  else setDraft(flowId, { ...draft, problem: read.problem });
}

export async function startBatch(flowId: string, draft: Draft): Promise<void> {
  const { fileName, base64, choices } = draft;
  setDraft(flowId, { ...draft, isBusy: true });
  const result = await call('startBatch', { flowId, fileName, base64, choices });
  await refreshBatches(flowId);
  setDraft(flowId, result.ok ? undefined : { ...draft, problem: result.problem });
}

/** Makes an element take a spreadsheet for this flow. A flow file is left to the window, which imports it. */
export function sheetDrop(flowId: string) {
  return {
    onDragOver(event: DragEvent<HTMLElement>): void {
      if (!event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      event.currentTarget.dataset.dropping = '';
    },
    onDragLeave({ currentTarget }: DragEvent<HTMLElement>): void {
      delete currentTarget.dataset.dropping;
    },
    onDrop(event: DragEvent<HTMLElement>): void {
      delete event.currentTarget.dataset.dropping;
      const files = [...event.dataTransfer.files];
      const [file] = files;
      if (!file || files.every(isForImport)) return;
      event.preventDefault();
      event.stopPropagation();
      if (files.length === 1) void takeFile(flowId, file);
      else toastProblem({ code: 'usage', message: 'A batch runs one file. Drop them one at a time.' });
    },
  };
}
