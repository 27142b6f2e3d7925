import { fillAddress } from '../../shared/address';
import { formatDate } from '../../shared/dates';
import { valueText } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import type { PerKind } from '../../shared/steps';
import { navigationFault } from '../browser/site-errors';
import { check, choose, clickOnce } from './choosing';
import { CHECKS } from './conditions';
import { pickDate } from './dating';
import { upload } from './files';
import { locate } from './locate';
import { focus, keepFocus } from './overlays/focus';
import { pick } from './picking';
import { drag } from './pointing';
import { readResult } from './reading';
import { typeSecret } from './secret-typing';
import { slide } from './sliding';
import { breathe, fill, type StepContext, throwIfBroken, timeLeft } from './step-context';
import { typeInto, typeIntoBoxes, typeIntoEditor } from './typing';

async function navigate(
  context: StepContext,
  url: string,
  go: (options: { waitUntil: 'commit'; timeout: number }) => Promise<unknown>,
): Promise<void> {
  await context.begin();
  try {
    await go({ waitUntil: 'commit', timeout: timeLeft(context) });
  } catch (error) {
    throwIfBroken(context);
    const fault = navigationFault(url, error);
    if (fault) throw fault;
  }
}

/** Does a step's action. Waiting for the page's answer is left to `settle`. */
export const ACTIONS: PerKind<Promise<void>, [StepContext]> = {
  open(step, context) {
    const url = fillAddress(step.url, (name) => valueText(context.values[name]));
    return navigate(context, url, (options) => context.stage.current.page.goto(url, options));
  },

  history({ go }, context) {
    const { page } = context.stage.current;
    const method = ({ back: 'goBack', forward: 'goForward', reload: 'reload' } as const)[go];
    return navigate(context, page.url(), (options) => page[method](options));
  },

  async tab({ index, effects }, context) {
    const { stage } = context;
    if (effects?.page === 'tab') return stage.openTab();
    while (index >= stage.tabs.length) {
      if (performance.now() > context.deadline) throw new AppError('no_effect', 'The tab did not open.');
      await breathe(context);
    }
    await stage.switchTo(index);
    await context.begin();
  },

  async click(step, context) {
    const located = await locate(context, step);
    const position = await context.stage.current.world.call(located.frameId, 'clickPoint', step.at);
    const { button, count: clickCount, modifiers } = step;
    await clickOnce(context, located.frameId, located.locator({ clickable: !position }), {
      position,
      button,
      clickCount,
      modifiers,
    });
  },

  async type(step, context) {
    const [value, label] = [fill(context, step.value), fill(context, step.target.label)];
    const text = step.format ? formatDate(value, step.format) : value;
    const field = await locate(context, step);
    // A Chrome Recorder file does not say what kind of field was changed.
    if (field.state.tag === 'select') return choose(context, { ...step, kind: 'choose' });
    if (step.target.imported && /^(checkbox|radio)$/.test(field.state.type))
      return check(context, { ...step, kind: 'check', value: String(!/^(false|no|off|)$/i.test(text)) });
    if (step.into === 'boxes') return typeIntoBoxes(context, field, text, label);
    if (step.into === 'editor') return typeIntoEditor(context, field, text);
    if (step.target.fingerprint.role === 'slider' && field.state.tag !== 'input')
      return slide(context, field, Number(text), label);
    await typeInto(context, field, { text, label, append: step.append ?? false, spot: step.spot, isSecret: false });
  },

  async hover(step, context) {
    const located = await locate(context, step);
    await context.begin(located.frameId);
    await located.locator().hover({ timeout: timeLeft(context) });
  },

  pick: (step, context) => pick(context, step),
  date: (step, context) => pickDate(context, step),
  drag: (step, context) => drag(context, step),
  upload: (step, context) => upload(context, step),

  secret: (step, context) => typeSecret(context, step),

  async press({ key, target, optional }, context) {
    const located = target && (await locate(context, { target, optional }));
    if (located) await focus(context, located);
    if (located) await keepFocus(context, located);
    await context.begin(located?.frameId);
    await context.stage.current.page.keyboard.press(key).catch((error: Error) => {
      // The key may have closed its own tab.
      if (!context.stage.current.page.isClosed()) throw error;
    });
  },

  choose: (step, context) => choose(context, step),
  check: (step, context) => check(context, step),

  async scroll({ target, x, y, toEnd }, context) {
    const { world } = context.stage.current;
    // With other values there may be nothing to scroll.
    const frameId = target ? (await locate(context, { target, optional: true })).frameId : world.mainFrameId;
    await context.begin(frameId);
    await world.call(
      frameId,
      'scroll',
      target !== undefined && target.fingerprint.tag !== 'html',
      x,
      y,
      toEnd ?? false,
    );
  },

  async wait(step, context) {
    await locate(context, step);
    await context.begin();
  },

  read: (step, context) => readResult(context, step),
  ...CHECKS,
};
