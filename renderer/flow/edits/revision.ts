/** Storing a step that was changed by hand. */
import { originOf, parseAddress } from '../../../shared/address';
import { listed } from '../../../shared/language/translate';
import { type Step, targetOf } from '../../../shared/steps';
import { type Change, refuse } from './change';
import { changeStep } from './steps';
import { loosen } from './targets';

/** An address as typed becomes a whole one, and must be on a site that a run may visit. */
function checkAddress(typed: string, sites: string[]): string {
  const [, typedSite = '', rest = ''] = /^((?:https?:\/\/)?[^/?#]*)(.*)$/is.exec(typed.trim()) ?? [];
  const site = originOf(parseAddress(typedSite));
  return sites.includes(site)
    ? site + rest
    : refuse(`This flow stays on ${listed(sites, 'en-GB')}. To visit another site, record more steps.`);
}

const pathOf = (step: Step): string | undefined => (step.kind === 'open' ? step.url.split('?')[0] : undefined);
const answersOf = ({ effects }: Step): string => (effects?.dialogs ?? []).map(({ accept }) => accept).join();

export function reviseStep(revised: Step): Change {
  return changeStep(revised.id, (old, { sites }) => {
    if (targetOf(revised)?.holds?.text.trim() === '') refuse('Type what the entry contains.');
    if (revised.kind === 'date' && !revised.value) refuse('Choose a date.');
    const step = revised.kind === 'open' ? { ...revised, url: checkAddress(revised.url, sites) } : revised;
    // Another page, or another answer, is not followed by what the recording saw.
    if (!step.effects || (pathOf(step) === pathOf(old) && answersOf(step) === answersOf(old))) return step;
    const effects = loosen(step.effects);
    return { ...step, effects: step.kind === 'open' ? { ...effects, page: step.effects.page } : effects };
  });
}
