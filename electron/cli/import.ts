/** `showonce import`. */
import { quoteList } from '../../shared/inputs';
import { translate, translateStep } from '../../shared/language/translate';
import { LIMITS } from '../../shared/limits';
import type { ImportPreview } from '../../shared/operations/importing';
import { withHost } from './connect';
import { readUpTo } from './files';
import { tell, tellAsItIs } from './terminal';

interface ImportOptions {
  name?: string;
  readOnly?: boolean;
  secret?: string[];
  dryRun?: boolean;
}

function readFlowFile(path: string): Promise<Buffer> {
  const tooLarge = `${path} is too large: a flow file holds at most ${LIMITS.flowFileBytes / 1_000_000} MB.`;
  return readUpTo(path, LIMITS.flowFileBytes, tooLarge);
}

function show(preview: ImportPreview, { readOnly }: ImportOptions): void {
  const { title, sites, changes, inputs, notes, omitted, isClaimDoubtful } = preview;
  const list = (heading: string, items: string[]): void => {
    if (items.length > 0) tell(heading);
    for (const item of items) tellAsItIs(`  ${item}`);
  };
  list(`“${title}” visits these sites:`, sites);
  list('These steps may change something:', changes.map(translateStep));
  if (changes.length === 0) tell('None of its steps looks as if it changes something.');
  if (isClaimDoubtful && readOnly === undefined)
    tell(
      'The file says that it only reads, so no approval will be asked for it. Import it with --no-read-only to be asked.',
    );
  if (inputs.length > 0)
    tell(
      `It takes ${quoteList(
        inputs.map(({ name }) => name),
        LIMITS.inputs,
      )}.`,
    );
  for (const note of notes) tell(note);
  list('Not imported:', omitted.map(translate));
}

export async function importFile(path: string, options: ImportOptions): Promise<void> {
  const base64 = (await readFlowFile(path)).toString('base64');
  const request = { base64, name: options.name, readOnly: options.readOnly, secrets: options.secret };
  await withHost(async (host) => {
    show(await host.call('previewImport', request), options);
    if (options.dryRun) return tell('Nothing was imported.');
    const { name } = await host.call('importFlow', request);
    tell(`Imported “${name}”. It is not published yet.`);
  });
}
