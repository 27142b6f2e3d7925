/** Results that are not lists: a single value, a panel, Markdown and pictures. */
import { gfm } from '@joplin/turndown-plugin-gfm';
import Turndown from 'turndown';
import { AppError } from '../../shared/problem';
import type { Row } from '../../shared/run';
import type { StepOf } from '../../shared/steps';
import { untilFound, withValues } from './locate';
import { takePicture } from './picture';
import { checkSize, readOnce, refuseSignInPage } from './read-guards';
import type { RunContext, StepContext } from './step-context';

export function toMarkdown(html: string): string {
  const markdown = new Turndown({ headingStyle: 'atx', bulletListMarker: '-', codeBlockStyle: 'fenced' })
    .use(gfm)
    .turndown(checkSize(html));
  return markdown.replace(/[ \t]+$/gm, '').replace(/\n{3,}/g, '\n\n');
}

async function resultOf(context: StepContext, step: StepOf<'read'>): Promise<string | Row[]> {
  const { reading } = step;
  if (reading.as === 'picture') return takePicture(context, step, reading.wholePage);
  if (reading.as !== 'markdown') return checkSize((await readOnce(context, step)).value);
  const { outcome } = await untilFound<{ found: 'one'; html: string }>(context, step, (frame) =>
    context.stage.current.world.call(frame, 'regionHtml', withValues(context, step.target)),
  );
  return toMarkdown(outcome.html);
}

export async function readValue(context: StepContext, step: StepOf<'read'>): Promise<void> {
  context.result[step.name] = await resultOf(context, step);
}

export async function readPageContent(context: RunContext): Promise<string> {
  const { world } = context.stage.current;
  if (!context.flow.steps.some((step) => step.kind === 'secret')) await refuseSignInPage(context, world.mainFrameId);
  const lastClick = context.flow.steps
    .filter(({ off, optional }) => !off && !optional)
    .findLast((step) => step.kind === 'click');
  const html = await world.call(world.mainFrameId, 'mainContentHtml', lastClick?.target.label);
  if (html === undefined)
    throw new AppError('browser', 'The last page closed or moved on before it could be read.', {
      advice: 'Try again.',
    });
  return toMarkdown(html);
}
