import { z } from 'zod';
import { Spot } from './additions';
import { isAddressTemplate } from './address';
import { Condition } from './conditions';
import { LIMITS } from './limits';
import { Reading } from './reading';
import { Receipt } from './receipt';
import { EachRow, MoreRows } from './rows';
import { Name, Template, Text } from './schema';
import { Target } from './target';
import { inputsIn } from './template';

/** A request that a step caused. Addresses are kept without their query, and bodies not at all. */
export const ExpectedRequest = z.strictObject({
  method: Text,
  /** Origin and path. `*` stands for a segment that varies. */
  address: z.string().max(LIMITS.addressChars),
  /** The step fails if this request never comes. */
  required: z.boolean().optional(),
  /** The page does not read the answer's body, so the browser never reports its end. */
  unread: z.boolean().optional(),
});
export type ExpectedRequest = z.infer<typeof ExpectedRequest>;

/** How the page answered a step while it was recorded. Replay waits for the same. */
export const Effects = z.strictObject({
  /** `load`: a new document. `route`: a single-page app changed its address. `tab`: a new tab opened. `close`: this tab closed. */
  page: z.enum(['load', 'route', 'tab', 'close']).optional(),
  /** The page came with this error status and worked all the same. */
  status: z.int().min(400).max(599).optional(),
  requests: z.array(ExpectedRequest).max(20).optional(),
  /** Requests that never ended or kept repeating. No later step waits for them. */
  background: z.array(ExpectedRequest).max(20).optional(),
  /** A loading sign came and went. */
  busy: z.boolean().optional(),
  /** The page sent a message over a socket and got one back. */
  socket: z.boolean().optional(),
  /** The longest pause, in milliseconds, that the page made by itself before it reacted. Absent if it did not react. */
  lagMs: z.int().min(0).max(60_000).optional(),
  /** Nobody saw the answer, as in an imported recording, so replay judges each request as it comes. */
  unseen: z.boolean().optional(),
  /** For a step that changes something. */
  receipt: Receipt.optional(),
  /** The alert, confirm and prompt boxes that came up, with the person's answers. */
  dialogs: z
    .array(z.strictObject({ type: Text, message: Text, accept: z.boolean(), text: Template.optional() }))
    .max(20)
    .optional(),
});
export type Effects = z.infer<typeof Effects>;

/** What a dropdown's options are: their role, or else their tag and class. */
export const OptionKind = z.strictObject({ role: Text.optional(), tag: Text.optional(), className: Text.optional() });
export type OptionKind = z.infer<typeof OptionKind>;

/** In CSS pixels from a target's top left corner. */
const Point = z.strictObject({ x: z.number(), y: z.number() });
/** Such as `DD.MM.YYYY` or `MMM D, YYYY`. */
const DateFormat = z.string().max(40);

export const Modifier = z.enum(['Alt', 'Control', 'Meta', 'Shift']);
export type Modifier = z.infer<typeof Modifier>;

const step = <K extends string, S extends z.ZodRawShape>(kind: K, shape: S) =>
  z.strictObject({
    id: z.string().regex(/^[\w-]{1,40}$/),
    kind: z.literal(kind),
    ...shape,
    /** The title of the page that it was done on. Steps are grouped by it. */
    pageTitle: Text.optional(),
    effects: Effects.optional(),
    /** It changes something on the site, so it is never repeated. */
    changes: z.boolean().optional(),
    /** Skipped when its target is not there, as with a cookie notice. */
    optional: z.boolean().optional(),
    /** It gives a file, which becomes the result of this name. */
    download: Name.optional(),
    /** Switched off: kept in the flow, and never run. */
    off: z.boolean().optional(),
    /** The user's own words about it. Callers do not see them. */
    note: Text.optional(),
    /** Skipped unless this holds. */
    onlyIf: Condition.optional(),
    /** The input that this step only hands in, as “Apply” does a coupon. It is skipped when that is left out. */
    serves: Template.optional(),
    /** An edit took away the step that sent this field's value. Only the editor's warnings use it. */
    lostSender: z.boolean().optional(),
    /** A list input. Neighbouring steps that name the same one are repeated together, with the input standing for each item. */
    forEach: Name.optional(),
  });

export const Step = z.discriminatedUnion('kind', [
  step('open', {
    url: z
      .string()
      .max(LIMITS.addressChars)
      .refine(isAddressTemplate, 'The address must start with http:// or https:// and name a fixed site.'),
  }),
  step('history', { go: z.enum(['back', 'forward', 'reload']) }),
  /** Goes to another tab. They count from 0 in the order in which they opened; the next number opens one. */
  step('tab', { index: z.int().min(0).max(100) }),
  step('click', {
    target: Target,
    /** The point, where it matters: on a canvas or on blank space. */
    at: Point.optional(),
    button: z.enum(['right', 'middle']).optional(),
    count: z.literal(2).optional(),
    modifiers: z.array(Modifier).max(4).optional(),
  }),
  step('type', {
    target: Target,
    value: Template,
    /** Add to what the field holds, in place of replacing it. */
    append: z.boolean().optional(),
    spot: Spot.optional(),
    /** The value is a date, and the site wants it written this way. */
    format: DateFormat.optional(),
    /** `boxes`: a field for each character. `editor`: the field only passes keys on, so it cannot be read back. */
    into: z.enum(['boxes', 'editor']).optional(),
  }),
  /** Opens a custom dropdown or an autocomplete, and picks by the option's text. */
  step('pick', {
    target: Target,
    value: Template,
    option: OptionKind,
    /** Set if the person typed to narrow the list: the field, how many letters, and how the page answered. */
    search: z.strictObject({ target: Target, length: z.int().min(0), effects: Effects }).optional(),
    /** Takes the options out of a list that holds several, in place of adding them. */
    remove: z.boolean().optional(),
  }),
  /** Picks a day in the calendar that the target opens, or without a target in the one that is showing. */
  step('date', {
    target: Target.optional(),
    value: Template,
    format: DateFormat.optional(),
    /** The calendar itself, where it is always on the page. */
    calendar: Target.optional(),
  }),
  step('hover', { target: Target }),
  step('drag', { target: Target, at: Point, to: Target, toAt: Point }),
  /** The target is the file input, or with `viaChooser` what is clicked to open the file chooser. */
  step('upload', { target: Target, value: Template, viaChooser: z.boolean().optional() }),
  /** Types a stored secret, by name, and only on `site`. */
  step('secret', { target: Target, secret: Name, site: Text }),
  /** `key` is a Playwright key name, with modifiers: `Enter`, `Control+k`. Without a target it goes where the focus is. */
  step('press', { key: z.string().min(1).max(60), target: Target.optional() }),
  /** Picks by the option's text, in a native select or a group of radio buttons, checkboxes or toggle buttons. */
  step('choose', { target: Target, value: Template }),
  /** `value` gives `true` or `false`. */
  step('check', { target: Target, value: Template }),
  /** Without a target the page itself scrolls. */
  step('scroll', { target: Target.optional(), x: z.number(), y: z.number(), toEnd: z.boolean().optional() }),
  step('wait', { target: Target }),
  /** Later steps can use a single value as `{{name}}`. */
  step('read', { target: Target, name: Name, reading: Reading, more: MoreRows.optional(), each: EachRow.optional() }),
  /** The run fails unless this holds. */
  step('expect', { condition: Condition }),
  step('until', { condition: Condition, it: z.enum(['appears', 'goes']) }),
  /** If this holds, the run ends with the user's message, a template. */
  step('stop', { condition: Condition, message: Text.min(1, 'Type the message.') }),
]);
export type Step = z.infer<typeof Step>;
export type StepOf<K extends Step['kind']> = Extract<Step, { kind: K }>;

/** A function for each kind of step. Adding a kind makes the compiler list every table that lacks it. */
export type PerKind<Out, Args extends unknown[] = []> = {
  [K in Step['kind']]: (step: StepOf<K>, ...args: Args) => Out;
};

export function byKind<Out, Args extends unknown[]>(table: PerKind<Out, Args>, step: Step, ...args: Args): Out {
  return (table[step.kind] as (step: Step, ...args: Args) => Out)(step, ...args);
}

export function targetOf(step: Step): Target | undefined {
  return 'target' in step ? step.target : undefined;
}

/** It looks at the page and does nothing to it. */
export function isCheck(step: Step): step is StepOf<'expect' | 'until' | 'stop'> {
  return 'condition' in step;
}

export function conditionsOf(step: Step): Condition[] {
  return [step.onlyIf, isCheck(step) ? step.condition : undefined].filter((condition) => condition !== undefined);
}

/** Every element that the step looks for, its own first. */
export function targetsOf(step: Step): Target[] {
  const each = step.kind === 'read' ? step.each : undefined;
  return [
    targetOf(step),
    step.kind === 'drag' ? step.to : undefined,
    step.kind === 'pick' ? step.search?.target : undefined,
    step.kind === 'date' ? step.calendar : undefined,
    each?.open,
    ...(each?.fields ?? []).map(({ target }) => target),
    ...conditionsOf(step).map((condition) => ('target' in condition ? condition.target : undefined)),
  ].filter((target) => target !== undefined);
}

/** A copy of the step with `change` applied to each of its templates. */
export function mapTemplates(step: Step, change: (template: string) => string): Step {
  const copy = structuredClone(step);
  if ('url' in copy) copy.url = change(copy.url);
  if (copy.serves) copy.serves = change(copy.serves);
  if ('value' in copy) copy.value = change(copy.value);
  // A step and its condition may share one target.
  for (const target of new Set(targetsOf(copy))) {
    target.label = change(target.label);
    if (target.holds) target.holds = { ...target.holds, text: change(target.holds.text) };
  }
  if ('message' in copy) copy.message = change(copy.message);
  for (const condition of new Set(conditionsOf(copy))) {
    if (condition.is === 'text') condition.text = change(condition.text);
    if (condition.is === 'value') condition.value = change(condition.value);
  }
  for (const dialog of copy.effects?.dialogs ?? []) {
    if (dialog.text !== undefined) dialog.text = change(dialog.text);
  }
  return copy;
}

export function templatesOf(step: Step): string[] {
  const templates: string[] = [];
  mapTemplates(step, (template) => {
    templates.push(template);
    return template;
  });
  return templates;
}

/** The inputs and earlier results that the step uses, with the list that it is repeated for. */
export function namesUsed(step: Step): string[] {
  return [...new Set([...templatesOf(step).flatMap(inputsIn), ...(step.forEach ? [step.forEach] : [])])];
}

/** Those of them whose value makes a difference to what the step does. */
export function namesTaken(step: Step): string[] {
  return namesUsed({ ...step, serves: undefined, forEach: undefined });
}
