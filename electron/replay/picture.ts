/** A picture of an element or of the page, as a result. */
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AppError } from '../../shared/problem';
import type { Row } from '../../shared/run';
import type { StepOf } from '../../shared/steps';
import { maskedPicture } from '../browser/masking';
import { locate } from './locate';
import { refuseSignInPage } from './read-guards';
import { type StepContext, timeLeft } from './step-context';

/** A page that scrolls without end is cut off here. */
const LONGEST_PIXELS = 10_000;

export async function takePicture(context: StepContext, step: StepOf<'read'>, wholePage = false): Promise<Row[]> {
  const { page, world } = context.stage.current;
  const element = wholePage ? undefined : (await locate(context, step)).locator();
  if (wholePage && !context.flow.steps.some(({ kind }) => kind === 'secret'))
    await refuseSignInPage(context, world.mainFrameId);
  const clip = { x: 0, y: 0, width: LONGEST_PIXELS, height: LONGEST_PIXELS };
  const png = await maskedPicture(world, await context.redactor(), () => {
    const options = { timeout: timeLeft(context), scale: 'css' } as const;
    return element ? element.screenshot(options) : page.screenshot({ ...options, fullPage: true, clip });
  });
  if (!png) {
    throw new AppError('site_error', 'The page keeps showing a password or another secret, so no picture was taken.', {
      advice: 'Return a picture of another page, or return its text.',
    });
  }
  const folder = join(context.files.home, 'downloads');
  await mkdir(folder, { recursive: true });
  const name = `${step.name}.png`;
  const path = join(await mkdtemp(join(folder, `${context.flow.name}-`)), name);
  await writeFile(path, png);
  return [{ name, path }];
}
