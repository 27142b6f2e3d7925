import { z } from 'zod';
import { ById, returns } from './operation';

export const EXPORT_FORMATS = ['flow', 'playwright-test', 'mcp-server'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** A step that a Playwright test lacks, wholly or in part. */
export interface Gap {
  /** Counts from 1, among the sign-in's steps or the task's. */
  number: number;
  signIn: boolean;
  sentence: string;
  why: string;
  /** The test fails when it gets there. */
  stops: boolean;
}

/** What the person must know about an export. */
export interface ExportNotes {
  /** The variables that must hold its secrets. */
  variables: string[];
  notes: string[];
}

export interface ExportedTest extends ExportNotes {
  fileName: string;
  text: string;
  gaps: Gap[];
}

export interface ExportedServer extends ExportNotes {
  folder: string;
  /** The entry for a client's list of servers. */
  config: string;
}

const ByIds = z.object({ ids: z.array(z.string()).min(1).max(1000) });

/** Each exports the current version, published or not. */
export const exportOperations = {
  exportTest: returns<ExportedTest>()(ById),
  /** `folder` is a whole path: new, empty, or an earlier export. */
  exportServer: returns<ExportedServer>()(ByIds.extend({ folder: z.string().min(1) })),
};

/** Each asks where to save, and returns null if the person cancels. */
export const windowExportOperations = {
  exportTestFile: returns<string | null>()(ById),
  exportServerFolder: returns<ExportedServer | null>()(ByIds),
};
