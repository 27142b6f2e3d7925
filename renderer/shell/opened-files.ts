import { LIMITS } from '../../shared/limits';
import { on } from '../host';
import { previewImport } from '../importing/store';
import { base64Of, isForImport } from '../parts/chosen-files';
import { attempt, toastProblem } from './toasts';

async function previewWaiting(): Promise<void> {
  const taken = await attempt('takeOpenedFiles');
  for (const file of taken.ok ? taken.value : []) {
    if (file.ok) void previewImport(file.value);
    else toastProblem(file.problem);
  }
}

/** A flow takes the spreadsheets that are dropped on it, and those never come here. */
async function previewDropped(file: File): Promise<void> {
  if (!isForImport(file))
    return toastProblem({
      code: 'usage',
      message: 'To run a flow for every row of a spreadsheet, drop the file on that flow.',
    });
  const tooLarge = `The file is larger than ${LIMITS.flowFileBytes / 1e6} MB, the limit for a flow file.`;
  const read = await base64Of(file, LIMITS.flowFileBytes, tooLarge);
  if (read.ok) await previewImport({ name: file.name, base64: read.value });
  else toastProblem(read.problem);
}

/** Shows the import preview for each flow file that is opened with the app, or dropped on its window. */
export function followOpenedFiles(): void {
  on('filesOpened', previewWaiting);
  void previewWaiting();
  window.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  window.addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    for (const file of files) void previewDropped(file);
  });
}
