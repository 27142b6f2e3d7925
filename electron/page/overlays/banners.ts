/** The overlays that are no part of a page's content. */
import { inspected } from '../agent/inspecting';
import { floatingLayers, holds, markedParts } from './layers';
import { mayBeOverlay, type Overlay, readInFlow, readOverlay } from './overlay';
import { topicsIn } from './topics';

/** Once the task has used the page, a dialog that can only be closed may be what it opened, such as a customer's feedback. */
function isUnaskedOffer({ element, veto, controls, fields, topic }: Overlay): boolean {
  const offers = (...intents: string[]): boolean => controls.some(({ intent = '' }) => intents.includes(intent));
  const used = inspected();
  if (veto || holds(element, used) || !offers('later', 'close', 'ok')) return false;
  return (
    !used || offers('later') || topic === 'news' || topic === 'app' || (topic === 'newsletter' && fields.length > 0)
  );
}

/** `askedFor` is what was last clicked, such as “What’s new”. A dialog about that is the answer. */
export function bannersOnPage(askedFor = ''): Element[] {
  const wanted = topicsIn(askedFor);
  const overlays = [
    ...floatingLayers(true)
      .filter(mayBeOverlay)
      .map((layer) => readOverlay(layer)),
    ...markedParts().flatMap((part) => readInFlow(part, false) ?? []),
  ];
  return overlays
    .filter((each) => each.topic && !wanted.includes(each.topic) && (each.topic === 'consent' || isUnaskedOffer(each)))
    .map(({ element }) => element);
}
