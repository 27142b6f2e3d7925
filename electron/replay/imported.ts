/** What a run must find out for itself about the steps of a Chrome Recorder file. */
import { originOf } from '../../shared/address';
import { allSteps } from '../../shared/flow';
import { valueText } from '../../shared/inputs';
import { type Effects, type ExpectedRequest, targetOf } from '../../shared/steps';
import { type ElementTarget, lacksFingerprint, type Target } from '../../shared/target';
import { carries, isTelemetry } from '../browser/exchanges';
import { type Exchange, isSameSite } from '../browser/traffic';
import { current, useForRun } from './healing';
import type { StepContext } from './step-context';

/** The file names another site's frame and its pop-up alike, by address. If a tab is at that site, the step is done there. */
export async function enterPopUp(context: StepContext, target: Target): Promise<void> {
  const [outer, ...inner] = current(context, target).frames ?? [];
  const address = outer && lacksFingerprint(outer) && outer.imported?.address;
  if (!address) return;
  const { stage } = context;
  const tabs = await Promise.all(stage.tabs.map((tab) => tab.catch(() => undefined)));
  const index = tabs.findLastIndex(
    (tab) => tab && !tab.page.isClosed() && originOf(tab.page.url()) === originOf(address),
  );
  if (index < 0) return;
  await stage.switchTo(index);
  useForRun(context, target, { ...target, frames: inner });
}

/** Reports the fingerprints of a step's element and its frames, where they have none yet. */
export async function takeFingerprints(context: StepContext, target: Target, asked: ElementTarget): Promise<void> {
  if (!context.onFingerprint || !lacksFingerprint(target)) return;
  const step = allSteps(context.flow).find((each) => targetOf(each) === target);
  if (!step) return;
  const { world } = context.stage.current;
  const values = Object.values(context.values).flat().map(valueText);
  const known = current(context, target).frames ?? [];
  const frames: ElementTarget[] = [];
  let frameId = world.mainFrameId;
  for (const frame of known) {
    frames.push((await world.call(frameId, 'fingerprinted', frame, values)) ?? frame);
    frameId = (await world.frameIn(frameId, 'element', { target: frame })) ?? '';
  }
  const own = await world.call(frameId, 'fingerprinted', asked, values);
  if (!own) return;
  // A pop-up must be looked for afresh in each run.
  const isPopUp = known.length !== (target.frames?.length ?? 0);
  const learnt = { ...own, holds: target.holds, frames: isPopUp ? target.frames : target.frames && frames };
  const redact = await context.redactor();
  if (JSON.stringify(redact(learnt)) === JSON.stringify(learnt)) context.onFingerprint(step.id, learnt);
}

/**
 * For a step whose answer nobody saw: the requests that carry a value are waited for to their end, on any site, and a
 * server's failure to answer them, or anything else of the flow's own site, fails the step.
 */
export function guessEffects({ flow, values }: StepContext, effects: Effects, exchanges: Exchange[]): Effects {
  const texts = Object.values(values).flat().map(valueText);
  const requests = exchanges.flatMap((exchange): ExpectedRequest[] => {
    if (exchange.kind !== 'data' || isTelemetry(exchange)) return [];
    const { method, url, status = 0, answeredAt, endedAt } = exchange;
    const hasValue = texts.some((text) => text.length > 1 && carries(exchange, text));
    const isOwn = isSameSite(url, flow.sites);
    const isOpen = answeredAt === undefined && endedAt === undefined;
    const matters = hasValue ? isOpen || status >= 500 || (isOwn && status >= 400) : isOwn && status >= 500;
    const { origin, pathname } = new URL(url);
    const isLost = hasValue && isOwn && exchange.failure !== undefined;
    return matters || isLost ? [{ method, address: origin + pathname, required: status >= 500 }] : [];
  });
  return { ...effects, requests };
}
