/** Suggesting what to call a flow and its results. */
import type { Input } from '../../shared/inputs';
import { current, listed as inWords, translate } from '../../shared/language/translate';
import { LIMITS } from '../../shared/limits';
import { FIXED_TOOL_NAMES, freeName, nameToWords, RESERVED_RESULT_NAMES, toName } from '../../shared/names';
import type { Column, Reading } from '../../shared/reading';
import type { Step } from '../../shared/steps';
import { fillTemplate } from '../../shared/template';
import { holdsWord } from '../../shared/words';
import type { PageFacts, Subject } from '../page/protocol';

const VAGUE_WORDS = /^(submit|ok|yes|save|confirm|send|go|continue|done|apply)$/i;

/** Models see these names, so a recorded value must not be in them. */
function isUsable(text: string | undefined, inputs: Input[]): text is string {
  if (!text || text.length > 40 || !/\p{L}/u.test(text) || /\d{2}|#\d|^the /.test(text)) return false;
  return !inputs.some(
    ({ example }) =>
      typeof example === 'string' &&
      example.length > 1 &&
      (holdsWord(text, example) || (text.includes(' ') && holdsWord(example, text))),
  );
}

/** What a page is about, from the particular to the general: its heading, then the parts of its title. */
export function topicsOf(page: PageFacts | undefined, inputs: Input[]): string[] {
  const titleParts = page?.title.split(/\s+[-–—|·:]\s+|\s*[|·]\s*|:\s|\s\[|\]$/) ?? [];
  return [...new Set([page?.heading, ...titleParts].filter((text) => isUsable(text, inputs)))];
}

export function nameColumns(reading: Reading): Reading {
  if (!('columns' in reading)) return reading;
  const taken: string[] = [];
  const named = (column: Column): Column => {
    const name = freeName(toName(column.label.replace(/#/g, ' number '), 'column'), (other) => taken.includes(other));
    taken.push(name);
    const isSuggested = reading.as === 'list' && /^[a-z]+( [a-z]+)?$/.test(column.label);
    return { ...column, name, label: isSuggested ? nameToWords(name) : column.label };
  };
  return { ...reading, columns: reading.columns.map(named), ...(reading.spare && { spare: reading.spare.map(named) }) };
}

const RESULT_WORDS: Record<Reading['as'], string> = {
  text: 'text',
  markdown: 'content',
  picture: 'picture',
  panel: 'details',
  table: 'rows',
  list: 'rows',
};

/** Without `page`, its headings are not used. */
export function nameResult(
  { target }: Subject,
  reading: Reading,
  page: PageFacts | undefined,
  inputs: Input[],
  taken: string[],
): string {
  const { nearby, section, attributes } = target.fingerprint;
  const words = !('columns' in reading)
    ? [nearby, attributes.id, page && section]
    : [page && section, topicsOf(page, inputs)[0]];
  const isLink = reading.as === 'text' && reading.attribute === 'href';
  const fallback = isLink ? 'link' : RESULT_WORDS[reading.as];
  // A panel is headed by its one record's name.
  const topic = reading.as === 'panel' ? undefined : words.find((text) => isUsable(text, inputs));
  const name = toName(topic && (isLink || reading.as === 'picture') ? `${topic} ${fallback}` : (topic ?? ''), fallback);
  return freeName(RESERVED_RESULT_NAMES.includes(name) ? `${name}_${fallback}` : name, (candidate) =>
    taken.includes(candidate),
  );
}

function listed(words: string[]): string {
  return inWords(words.length > 6 ? [...words.slice(0, 5), translate('more')] : words);
}

/** Lower case for the middle of a sentence, except for names such as "SKU" or "GitHub". */
function midSentence(text: string): string {
  return text.replace(/\b\p{Lu}\p{Ll}+\b/gu, (word) => word.toLowerCase());
}

export function describeFlow(
  steps: Step[],
  inputs: Input[],
  [topic, within]: string[],
  site: string,
): { name: string; title: string; description: string } {
  const host = new URL(site).host.replace(/^www\./, '');
  const writing = steps.findLast((step) => step.changes);
  const pressed = writing?.kind === 'click' && !writing.target.background ? writing.target : undefined;
  const button = pressed && fillTemplate(pressed.label, () => '');
  const about = topic ?? host;
  let title: string;
  // An English verb would read oddly before a title in another script.
  if (/[^\p{Script=Latin}\P{L}]/u.test(about)) title = about;
  else if (writing)
    title =
      isUsable(button, inputs) && button.includes(' ') && !VAGUE_WORDS.test(button)
        ? button
        : `${isUsable(button, inputs) ? button : 'Submit'} ${midSentence(about)}`;
  else if (/\b(search|find|look ?up|check|track)\b/i.test(about)) title = about;
  else title = `${inputs.length > 0 ? 'Search' : 'Get'} ${midSentence(about)}`;
  const returned = steps.flatMap((step) => {
    if (step.download) return 'a downloaded file';
    if (step.kind !== 'read') return [];
    const { name, reading } = step;
    if (!('columns' in reading))
      return name === 'text' ? 'a text from the page' : `the ${nameToWords(name).toLowerCase()}`;
    const labels = reading.columns
      .map(({ label }) => midSentence(label))
      .filter((label) => !/^text$| \d+$/.test(label));
    const what = reading.as === 'panel' ? 'the details' : 'a list';
    return labels.length > 0 ? `${what} (${labels.slice(0, 8).join(', ')})` : what;
  });
  // What sets this flow apart from another that begins the same way.
  const route = steps.flatMap((step) => {
    if (step.kind !== 'click' || step.optional || step.target.background || step === writing) return [];
    const { label, holds, place } = step.target;
    if (holds || place)
      return step.target.entry?.nameIsData ? 'opens the matching entry' : `clicks “${label}” in the matching entry`;
    return isUsable(label, inputs) && !VAGUE_WORDS.test(label) && !/search|find/i.test(label)
      ? `clicks “${label}”`
      : [];
  });
  const given = listed(inputs.map(({ label }) => `“${label}”`));
  const description = [
    `${title}${within ? ` in ${within}` : ''}${topic ? ` (${host})` : ''}.`,
    inputs.length > 0 && `Fills in ${given}.`,
    route.length > 0 && `It ${listed(route.slice(-3))}.`,
    `Returns ${returned.length > 0 ? listed(returned) : 'the text of the last page'}.`,
  ]
    .filter(Boolean)
    .join(current.language === 'en' ? ' ' : '');
  const name = toName(title, 'flow');
  return {
    name: FIXED_TOOL_NAMES.includes(name) ? `${name}_2` : name,
    title,
    description: description.slice(0, LIMITS.descriptionChars),
  };
}
