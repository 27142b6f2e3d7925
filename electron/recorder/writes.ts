/** Telling the steps that change something on the site from those that only look. */
import type { Receipt } from '../../shared/receipt';
import type { Exchange } from '../browser/traffic';
import { intentOf } from '../changes/labels';
import { receiptOf } from '../changes/receipts';
import { carriersOf, isWrite, isWriteMessage, upToPage } from '../changes/requests';
import { labelOf } from './journal';
import { carries, type Observed } from './observe';

const ACTS = /^(click|press|type|choose|check|pick|date|drag|upload)$/;

function sentBy({ exchanges, asides = [] }: Observed): Exchange[] {
  return [...exchanges, ...asides].sort((a, b) => a.startedAt - b.startedAt);
}

function writesOf(item: Observed, sites: string[]): Exchange[] {
  const intent = intentOf(item.entry.deed.kind, labelOf(item.entry));
  return upToPage(sentBy(item)).filter((exchange) => isWrite(exchange, intent, sites));
}

/** A page that saves a while after the last key may do so when the person is already in another field. */
function isSavedLater({ entry: { deed } }: Observed, later: Observed[], sites: string[]): boolean {
  if (deed.kind !== 'type' || deed.value.trim().length < 3) return false;
  const end = later.findIndex(({ entry }) => !/^(type|scroll|hover|read|wait|expect)$/.test(entry.deed.kind));
  return later
    .slice(0, end < 0 ? undefined : end)
    .some((item) => writesOf(item, sites).some((exchange) => carries(exchange, deed.value)));
}

/** It errs towards yes: a tool that wrongly claims only to read would be called without a second thought. */
export function changesSomething(item: Observed, later: Observed[], sites: string[]): boolean {
  const { entry, messages = [] } = item;
  if (!ACTS.test(entry.deed.kind)) return false;
  const intent = intentOf(entry.deed.kind, labelOf(entry));
  return (
    writesOf(item, sites).length > 0 ||
    messages.some((text) => isWriteMessage(text, intent)) ||
    isSavedLater(item, later, sites)
  );
}

/** How the site answered a step that changes something. */
export function receiptFor(item: Observed, sites: string[]): Receipt | undefined {
  const { entry, heard } = item;
  const writes = carriersOf(sentBy(item), intentOf(entry.deed.kind, labelOf(entry)), sites);
  if (!heard || writes.some(({ status = 500 }) => status >= 400)) return undefined;
  const { isWhole, ...answer } = heard();
  return receiptOf({ ...answer, writes }, isWhole);
}
