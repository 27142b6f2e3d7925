/** Flows and answers for the tests of this folder. */
import type { Reading } from '../../../shared/reading';
import type { RunResult } from '../../../shared/run';
import type { Step } from '../../../shared/steps';
import { sampleFlow, sampleTarget } from '../../../shared/testing';
import { type Extraction, learnExtraction, type Sample, whyNoExtraction } from '.';

export const SITE = 'https://shop.example';

export const readStep = (name: string, reading: Reading): Step => ({
  id: name,
  kind: 'read',
  name,
  target: sampleTarget(name),
  reading,
});

/** The column `link` reads an address. */
export const columns = (...names: string[]) =>
  names.map((name) => ({ name, label: name, source: name, ...(name === 'link' && { attribute: 'href' }) }));

export const flowOf = (...steps: Step[]) => sampleFlow({ steps });
export const rowsStep = (...names: string[]) =>
  readStep('rows', { as: 'table', columns: columns(...names), otherLists: [] });
export const rowsFlow = (...names: string[]) => flowOf(rowsStep(...names));

export const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

export const page = (body: string, result: RunResult = {}, more: Partial<Sample> = {}): Sample => ({
  body: `<!doctype html><html><head><title>Shop</title></head><body>${body}</body></html>`,
  contentType: 'text/html; charset=utf-8',
  url: `${SITE}/firms/search?q=x`,
  result,
  ...more,
});

export const data = (value: unknown, result: RunResult = {}, more: Partial<Sample> = {}): Sample => ({
  body: JSON.stringify(value),
  contentType: 'application/json',
  url: `${SITE}/api?q=x`,
  result,
  ...more,
});

/** As it comes back from storage. */
export function learnt(samples: Sample[], flow: Parameters<typeof learnExtraction>[1]): Extraction {
  const extraction = learnExtraction(samples, flow);
  if (!extraction) throw new Error(whyNoExtraction(samples, flow));
  return JSON.parse(JSON.stringify(extraction));
}
