/** A picture of an element or of the page, as a result. */
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Row } from '../../shared/run';
import type { StepOf } from '../../shared/steps';
import type { Redactor } from '../redact';
import { locate } from './locate';
import { refuseSignInPage } from './read-guards';
import { type StepContext, timeLeft } from './step-context';

/** A page that scrolls without end is cut off here. */
const LONGEST_PIXELS = 10_000;

/** For each run of text that holds a secret, by index, what to show. A secret can span several pieces. */
export function coverings(runs: string[][], redact: Redactor): Record<number, string[]> {
  const [pieces, wholes] = [redact(runs), redact(runs.map((run) => run.join('')))];
  return Object.fromEntries(
    runs.flatMap((run, index) => {
      const [own = [], whole = ''] = [pieces[index], wholes[index]];
      if (own.join('') !== whole) return [[index, [whole]]];
      return whole === run.join('') ? [] : [[index, own]];
    }),
  );
}

async function withoutSecrets(context: StepContext, shoot: () => Promise<Buffer>): Promise<Buffer> {
  const { world } = context.stage.current;
  const redact = await context.redactor();
  const { frameIds } = world;
  try {
    for (const frameId of frameIds) {
      const runs = await world.call(frameId, 'pictureTexts');
      if (runs) await world.call(frameId, 'coverSecrets', coverings(runs, redact));
    }
    return await shoot();
  } finally {
    await Promise.all(frameIds.map((frameId) => world.call(frameId, 'uncoverSecrets')));
  }
}

export async function takePicture(context: StepContext, step: StepOf<'read'>, wholePage = false): Promise<Row[]> {
  const { page, world } = context.stage.current;
  const element = wholePage ? undefined : (await locate(context, step)).locator();
  if (wholePage && !context.flow.steps.some(({ kind }) => kind === 'secret'))
    await refuseSignInPage(context, world.mainFrameId);
  const clip = { x: 0, y: 0, width: LONGEST_PIXELS, height: LONGEST_PIXELS };
  const png = await withoutSecrets(context, () => {
    const options = { timeout: timeLeft(context), scale: 'css' } as const;
    return element ? element.screenshot(options) : page.screenshot({ ...options, fullPage: true, clip });
  });
  const folder = join(context.files.home, 'downloads');
  await mkdir(folder, { recursive: true });
  const name = `${step.name}.png`;
  const path = join(await mkdtemp(join(folder, `${context.flow.name}-`)), name);
  await writeFile(path, png);
  return [{ name, path }];
}
