/** A flow's versions side by side, and what publishing the current one would mean. */
import { differencesBetween } from '../../shared/differences';
import { breakingChanges, type PublishWarning, runsAlike, vagueness } from '../../shared/publish-warnings';
import { stepFaults } from '../../shared/step-warnings';
import type { FlowDetail, ToolPreview, Versions } from '../../shared/views';
import type { FlowStore } from '../library/flows';
import { toolOf } from '../mcp/tools';

export function listVersions(flows: FlowStore, id: string, limit: number): Versions {
  const published = flows.lastPublished(id);
  return {
    published: published && {
      version: published.version,
      differences: differencesBetween(published.flow, flows.get(id).flow),
    },
    versions: flows.versions(id, limit).map(({ version, savedAt }) => ({
      version,
      savedAt,
      differences: version > 1 ? differencesBetween(flows.version(id, version - 1), flows.version(id, version)) : [],
    })),
  };
}

function testingFaults(flows: FlowStore, { id, flow, lastRun }: FlowDetail): string[] {
  const proven = flows.provenVersions(id);
  if (proven.some((version) => runsAlike(flows.version(id, version), flow)))
    return flows.hasLastFailed(id) ? ['Its last run failed.'] : [];
  if (proven.length > 0) return ['Its steps or inputs have changed since it last worked.'];
  return [lastRun ? 'No test has got to the end yet.' : 'This flow has never been tested.'];
}

export function previewTool(flows: FlowStore, id: string): ToolPreview {
  const detail = flows.get(id);
  const { flow } = detail;
  const published = flows.lastPublished(id)?.flow;
  const others = flows.published().flatMap((each) => (each.flowId === id ? [] : each.flow));
  const warnings: PublishWarning[] = [
    { about: 'steps', faults: stepFaults(flow) },
    { about: 'callers', faults: published ? breakingChanges(published, flow) : [] },
    { about: 'testing', faults: testingFaults(flows, detail) },
    { about: 'description', faults: vagueness(flow, others) },
  ];
  return {
    tool: toolOf(flow),
    warnings: warnings.filter(({ faults }) => faults.length > 0),
    differences: published && differencesBetween(published, flow),
  };
}
