import { create } from 'zustand';
import type { ImportPreview } from '../../shared/operations/importing';
import { call } from '../host';
import { attempt, toastProblem } from '../shell/toasts';

export interface Offer {
  name: string;
  base64: string;
  preview: ImportPreview;
  close(): void;
}

/** The first is showing, and the others wait for it. */
export const useImports = create<{ offers: Offer[] }>(() => ({ offers: [] }));

/** Shows what a file would add, on any screen. Resolves when the person has imported it or declined. */
export async function previewImport({ name, base64 }: { name: string; base64: string }): Promise<void> {
  const result = await call('previewImport', { base64 });
  if (!result.ok) return toastProblem(result.problem);
  return new Promise((resolve) => {
    const offer: Offer = {
      name,
      base64,
      preview: result.value,
      close() {
        useImports.setState(({ offers }) => ({ offers: offers.filter((other) => other !== offer) }));
        resolve();
      },
    };
    useImports.setState(({ offers }) => ({ offers: [...offers, offer] }));
  });
}

export async function importFlow(): Promise<void> {
  const result = await attempt('chooseImportFile');
  if (result.ok && result.value) await previewImport(result.value);
}
