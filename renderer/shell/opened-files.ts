import { on } from '../host';
import { previewImport } from '../importing/store';
import { attempt, toastProblem } from './toasts';

async function previewWaiting(): Promise<void> {
  const taken = await attempt('takeOpenedFiles');
  for (const file of taken.ok ? taken.value : []) {
    if (file.ok) void previewImport(file.value);
    else toastProblem(file.problem);
  }
}

/** Shows the import preview for each flow file that is opened with the app. */
export function followOpenedFiles(): void {
  on('filesOpened', previewWaiting);
  void previewWaiting();
}
