/** Results that are not plain text or rows: Markdown and pictures. */
import { gfm } from '@joplin/turndown-plugin-gfm';
import Turndown from 'turndown';
import { AppError } from '../../shared/problem';
import type { StepOf } from '../../shared/steps';
import { checkSize, refuseSignInPage } from './read-guards';
import type { RunContext, StepContext } from './step-context';

export async function readValue(_context: StepContext, step: StepOf<'read'>): Promise<void> {
  throw new AppError('newer', `This version cannot return a ${step.reading.as}.`);
}

export async function readPageContent(context: RunContext): Promise<string> {
  const { world } = context.stage.current;
  if (!context.flow.steps.some((step) => step.kind === 'secret')) await refuseSignInPage(context, world.mainFrameId);
  const html = await world.call(world.mainFrameId, 'mainContentHtml');
  if (html === undefined)
    throw new AppError('browser', 'The last page closed or moved on before it could be read.', {
      advice: 'Try again.',
    });
  const markdown = new Turndown({ headingStyle: 'atx', bulletListMarker: '-', codeBlockStyle: 'fenced' })
    .use(gfm)
    .turndown(checkSize(html));
  return markdown.replace(/[ \t]+$/gm, '').replace(/\n{3,}/g, '\n\n');
}
