import { z } from 'zod';
import type { Flow } from '../flow';
import type { FlowDetail, FlowSummary, ToolPreview, Versions } from '../views';
import { ById, None, returns } from './operation';

export const flowOperations = {
  /** Most recently changed first. */
  listFlows: returns<FlowSummary[]>()(None),
  getFlow: returns<FlowDetail>()(ById),
  /** By tool name. */
  findFlow: returns<FlowDetail>()(z.object({ name: z.string() })),
  /** Checks `flow` and stores it as a new version. The published tool stays as it is. */
  saveFlow: returns<FlowDetail>()(ById.extend({ flow: z.unknown() })),
  renameFlow: returns<FlowDetail>()(ById.extend({ title: z.string() })),
  duplicateFlow: returns<FlowDetail>()(ById),
  deleteFlow: returns<void>()(ById),
  /** Undoes `deleteFlow`. */
  restoreFlow: returns<FlowDetail>()(ById),
  /** The newest `limit` versions, and how the current one differs from the published one. */
  listVersions: returns<Versions>()(ById.extend({ limit: z.int().min(1) })),
  /** To restore one, save it again. */
  getVersion: returns<Flow>()(ById.extend({ version: z.int() })),
  /** The tool that publishing the current version would serve. */
  previewTool: returns<ToolPreview>()(ById),
  /** Publishes the current version and turns the switch on: "Publish changes". Approval stays as it is unless given. */
  publishFlow: returns<FlowDetail>()(ById.extend({ approval: z.boolean().optional() })),
  setApproval: returns<FlowDetail>()(ById.extend({ approval: z.boolean() })),
  /** The switch. On serves the last published version, or the current one if there is none. */
  setPublished: returns<FlowDetail>()(ById.extend({ published: z.boolean() })),
  /** The text of a flow file. */
  exportFlow: returns<string>()(ById),
};
