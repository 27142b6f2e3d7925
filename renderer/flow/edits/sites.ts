/** The sites that a flow may visit. */
import { originOf } from '../../../shared/address';
import { allSteps, type Flow } from '../../../shared/flow';
import type { Change } from './change';

/** With its scheme only where that is not the usual one, since the two are different sites. */
export function siteName(site: string): string {
  return site.replace(/^https:\/\//, '');
}

/** The flow starts there, or a step opens it or types a secret on it. */
export function isSiteNeeded(flow: Flow, site: string): boolean {
  return (
    flow.sites[0] === site ||
    allSteps(flow).some(
      (step) => (step.kind === 'open' && originOf(step.url) === site) || (step.kind === 'secret' && step.site === site),
    )
  );
}

export function allowSite(site: string): Change {
  return (flow) => ({ ...flow, sites: [...new Set([...flow.sites, site])] });
}

export function removeSite(site: string): Change {
  return (flow) => ({ ...flow, sites: flow.sites.filter((other) => other !== site) });
}
