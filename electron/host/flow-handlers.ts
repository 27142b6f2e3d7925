import type { Handlers } from '../../shared/contract';
import { ToolName } from '../../shared/flow';
import { LIMITS } from '../../shared/limits';
import type { flowOperations } from '../../shared/operations/flows';
import { AppError } from '../../shared/problem';
import { checkFlow, writeFlowFile } from '../formats/flow-file';
import type { FlowStore } from '../library/flows';
import { listVersions, previewTool } from './versions';

export function checkToolName(name: string): string {
  const parsed = ToolName.safeParse(name);
  if (parsed.success) return name;
  throw new AppError('usage', `“${name.slice(0, 100)}” cannot be a tool’s name.`, {
    advice: parsed.error.issues[0]?.message,
  });
}

export function flowHandlers(flows: FlowStore, onChange: () => void): Handlers<typeof flowOperations> {
  const changed = <T>(value: T): T => {
    onChange();
    return value;
  };
  return {
    listFlows: () => flows.list(),
    getFlow: ({ id }) => flows.get(id),
    findFlow: ({ name }) => flows.find(name),
    saveFlow: ({ id, flow }) => changed(flows.save(id, checkFlow(flow, 'usage'))),
    renameFlow({ id, title }) {
      if (!title.trim()) throw new AppError('usage', 'The title is empty.');
      if (title.trim().length > LIMITS.titleChars) {
        throw new AppError('usage', `The title is longer than ${LIMITS.titleChars} characters.`);
      }
      return changed(flows.save(id, { ...flows.get(id).flow, title: title.trim() }));
    },
    duplicateFlow({ id }) {
      const { flow, thumbnails } = flows.get(id);
      const title = `${flow.title.slice(0, LIMITS.titleChars - ' (copy)'.length)} (copy)`;
      return changed(flows.add({ ...flow, name: flows.freeName(flow.name), title }, thumbnails));
    },
    deleteFlow: ({ id }) => changed(flows.delete(id)),
    restoreFlow: ({ id }) => changed(flows.restore(id)),
    listVersions: ({ id, limit }) => listVersions(flows, id, limit),
    getVersion: ({ id, version }) => flows.version(id, version),
    previewTool: ({ id }) => previewTool(flows, id),
    publishFlow({ id, approval }) {
      if (approval !== undefined) flows.setApproval(id, approval);
      return changed(flows.publish(id));
    },
    setApproval: ({ id, approval }) => changed(flows.setApproval(id, approval)),
    setPublished: ({ id, published }) => changed(flows.setPublished(id, published)),
    exportFlow: ({ id }) => writeFlowFile(flows.get(id).flow),
  };
}
