import { z } from 'zod';
import { LIMITS } from '../limits';
import type { FlowDetail } from '../views';
import { returns } from './operation';

/** What a file would add, to be read before it is trusted. */
export interface ImportPreview {
  source: 'flow' | 'chrome-recorder';
  title: string;
  /** The file's tool name, and the nearest that is not taken. */
  name: string;
  freeName: string;
  sites: string[];
  /** The sentences of its steps, those that sign in first. */
  steps: string[];
  /** Those of the steps that may change something, whatever the file claims. */
  changes: string[];
  /** The file says that the flow only reads, though steps may change something. */
  isClaimDoubtful: boolean;
  /** `mayBeSecret`: it can be named in `secrets`. */
  inputs: { name: string; label: string; example: string; mayBeSecret: boolean }[];
  /** Sentences about sign-ins, secrets, uploads and the file's encoding. */
  notes: string[];
  /** A sentence for each step of a recording that is left out, wholly or in part. */
  omitted: string[];
}

const ImportRequest = z.object({
  /** The file's bytes. */
  base64: z.string().max(LIMITS.flowFileBytes * 2),
  name: z.string().optional(),
  /** True: the flow only reads. False: the file's claim that it does is dropped. */
  readOnly: z.boolean().optional(),
  /** Inputs of a Chrome recording whose values go to the secrets. */
  secrets: z.array(z.string()).max(LIMITS.inputs).optional(),
});
export type ImportRequest = z.infer<typeof ImportRequest>;

export const importOperations = {
  /** Stores nothing. */
  previewImport: returns<ImportPreview>()(ImportRequest),
  /** The flow arrives unpublished. */
  importFlow: returns<FlowDetail>()(ImportRequest),
};
