/** Turning gestures into a flow's steps, with typed values as inputs or secrets. */
import { originOf, splitLogin } from '../../../shared/address';
import { translate } from '../../../shared/language/translate';
import { freeName, toName } from '../../../shared/names';
import { ONE_TIME_CODE, PASSWORD } from '../../../shared/secret-names';
import type { Step } from '../../../shared/steps';
import type { Target } from '../../../shared/target';
import { literal, soleInput } from '../../../shared/template';
import { ACTION_WORDS, holdsWord } from '../../../shared/words';
import { isSameSite } from '../../browser/traffic';
import { intentOf } from '../../changes/labels';
import type { Secret } from '../../library/sign-ins';
import { InputCollector } from '../../recorder/inputs';
import { changingGestures, isClick, isCookieButton, isEnter } from './changes';
import { targetFor } from './elements';
import type { Gesture, Omit as Omitting } from './gestures';
import type { SecretKinds } from './sign-in';

type Body<S = Step> = S extends Step ? Omit<S, 'id'> : never;

/** Stands in for the pause that a recording would have measured. Three times this covers the usual debounce. */
const USUAL_LAG_MS = 350;

/** A link this short, such as “Create invoice”, keeps its words whatever was typed. */
const COMMAND_WORDS = 3;

export interface Shared {
  kinds: SecretKinds;
  secrets: Record<string, Secret>;
  /** Tells this recording's own secrets from those of the site's other flows. */
  mark: string;
  omit: Omitting;
}

export class StepMaker {
  readonly steps: Step[] = [];
  readonly collector = new InputCollector();
  /** The place in the file of each input's field. */
  readonly fields = new Map<string, number>();
  private readonly typed: { template: string; value: string }[] = [];
  private readonly entries = new Set<Gesture>();
  /** By the file's name for them, in the order in which they opened. */
  private readonly tabs = ['main'];
  private document = 'main';
  private url = '';
  private title?: string;

  constructor(
    private readonly purpose: 'task' | 'sign-in',
    private readonly gestures: Gesture[],
    private readonly shared: Shared,
  ) {}

  build(title: string): this {
    const made = new Map<Gesture, Step>();
    for (const [index, gesture] of this.gestures.entries()) {
      const { type, leadsTo, number, frame } = gesture;
      this.enter(type === 'close' ? { ...gesture, target: 'main' } : gesture);
      if (type === 'navigate') this.title = leadsTo?.title;
      const body = this.bodyOf(gesture, this.gestures[index - 1]);
      const isInFrame = frame.length > 0 || !this.tabs.includes(this.document);
      const page = leadsTo && type !== 'navigate' ? (isInFrame ? 'route' : 'load') : undefined;
      const step: Step | undefined = body && {
        id: `s${number}`,
        ...body,
        pageTitle: this.title?.slice(0, 200) || undefined,
        effects: { unseen: true, lagMs: USUAL_LAG_MS, page },
      };
      if (step) this.steps.push(step);
      if (step) made.set(gesture, step);
      if (!isInFrame) this.url = leadsTo?.url ?? gesture.url ?? this.url;
      this.title = leadsTo?.title ?? this.title;
    }
    for (const gesture of this.purpose === 'task' ? changingGestures(this.gestures, title, this.entries) : [])
      Object.assign(made.get(gesture) ?? {}, { changes: true });
    return this;
  }

  /** The file gives pop-ups and other sites' frames alike by their address. Where it cannot be told which, a run finds out. */
  private enter({ target, number }: Gesture): void {
    if (target === this.document) return;
    const isTab =
      target !== 'main' &&
      (isSameSite(target, [this.url]) ||
        this.gestures.some((each) => each.target === target && /^(close|navigate)$/.test(each.type)));
    const opener = this.steps.at(-1);
    // A pop-up is named anew after each page that it loads.
    const isRenamed = this.document !== 'main' && this.tabs.includes(this.document) && opener?.effects?.page === 'load';
    if (isTab && !this.tabs.includes(target)) {
      if (isRenamed) this.tabs[this.tabs.indexOf(this.document)] = target;
      else this.tabs.push(target);
      if (!isRenamed && opener?.effects) opener.effects.page = 'tab';
    }
    if (this.tabs.includes(target))
      this.steps.push({ id: `s${number}-tab`, kind: 'tab', index: this.tabs.indexOf(target) });
    this.document = target;
  }

  private targetOf(gesture: Gesture): Target {
    const { element, frame, target, type } = gesture;
    const address = this.tabs.includes(target) ? undefined : originOf(target) + new URL(target).pathname.slice(0, 1000);
    const made = targetFor(element, type === 'change', frame, address);
    if (type === 'change') return made;
    // Someone who searches for “Acme” and clicks “Acme Ltd”, or “Edit” in its row, means whatever was searched for.
    const { name = '', role, tag, isInRow } = element;
    const intent = intentOf('click', name);
    const isEntry = isInRow || /^(link|option|a|li)$/.test(role ?? tag ?? '');
    const mayBeData = isEntry ? !intent || intent === 'reads' : !intent && (role ?? tag) !== 'button';
    const named = this.typed.findLast(
      ({ value }) => holdsWord(name, value) && (mayBeData || (isEntry && value === name)),
    );
    const followed = named ?? (isInRow || ACTION_WORDS.test(name) ? this.typed.at(-1) : undefined);
    if (!followed) return isEntry ? this.followingTitle(made, name) : made;
    if (named) this.entries.add(gesture);
    return { ...made, holds: { text: followed.template, in: named ? 'name' : 'row', recorded: followed.value } };
  }

  /** “Refund is late - Acme” may be a title or a command. Either way, only the same words around the new value will do. */
  private followingTitle(made: Target, name: string): Target {
    const held = this.typed.findLast(({ value }) => holdsWord(name, value) && name.includes(value));
    if (!held || name.split(/\s+/).length <= COMMAND_WORDS) return made;
    const text = name.split(held.value).map(literal).join(held.template);
    return { ...made, holds: { text, in: 'name', recorded: name } };
  }

  private secretStep(gesture: Gesture, value: string): Body {
    const { kinds, secrets, mark } = this.shared;
    const site = originOf(gesture.target === 'main' ? this.url : gesture.target);
    const own = `${toName(gesture.element.label, 'secret').slice(0, 28)}_${mark}`;
    const secret =
      kinds.get(gesture) === 'code'
        ? ONE_TIME_CODE
        : this.purpose === 'sign-in' && kinds.get(gesture) === 'password'
          ? PASSWORD
          : freeName(own, (name) => Object.hasOwn(secrets, name));
    if (secret !== ONE_TIME_CODE) secrets[secret] = { value, site };
    return { kind: 'secret', target: this.targetOf(gesture), secret, site };
  }

  private entry(gesture: Gesture): Body {
    const { element, value = '', number } = gesture;
    if (this.shared.kinds.has(gesture)) return this.secretStep(gesture, value);
    const target = this.targetOf(gesture);
    const kind = element.tag === 'select' ? 'choose' : 'type';
    if (this.purpose === 'sign-in' || value === '') return { kind, target, value: literal(value) };
    const { collector } = this;
    const label = element.label === 'the field' ? 'Value' : element.label;
    const file = /^C:\\fakepath\\(.+)/.exec(value)?.[1];
    if (file) return { kind: 'upload', target, value: collector.offerFiles(label, [file]) };
    const same = collector.inputs.find((input) => input.label === label && input.example === value);
    const isDate = /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value);
    const description = kind === 'choose' ? `The option to choose in “${label}”.` : `What to enter in “${label}”.`;
    const template = same
      ? `{{${same.name}}}`
      : isDate
        ? collector.offerDate(label, value)
        : collector.offer(label, { type: 'text', example: value, description: translate(description) }, true);
    const name = soleInput(template);
    if (name && !same) this.fields.set(name, number);
    if (name && kind === 'type' && !isDate && value.trim().length > 1 && value.length <= 200)
      this.typed.push({ template, value: value.trim() });
    return { kind, target, value: template };
  }

  private waiting(gesture: Gesture): Body {
    const { count = 1, operator, visible, attributes, properties } = gesture;
    const made = this.targetOf(gesture);
    const target = { ...made, imported: { selectors: gesture.element.selectors, any: true } };
    const goes = visible === false || (count === 0 && operator !== '>=');
    if (count > 1 || attributes || properties)
      this.shared.omit(
        gesture,
        'ShowOnce waits for the element, but does not check its count, attributes or properties.',
      );
    return goes ? { kind: 'until', condition: { is: 'element', target }, it: 'goes' } : { kind: 'wait', target };
  }

  /** A password must not stay behind in an address. */
  private addressOf(typed: string): string {
    const url = new URL(splitLogin(typed).address);
    const values = [...this.shared.kinds.keys()].map(({ value }) => value);
    for (const [key, value] of [...url.searchParams]) if (values.includes(value)) url.searchParams.delete(key);
    return this.collector.addressTemplate(url.href);
  }

  private bodyOf(gesture: Gesture, before: Gesture | undefined): Body | undefined {
    const { type, element, modifiers, button, key = '', x = 0, y = 0, offsetX = 0, offsetY = 0 } = gesture;
    if (type === 'navigate') return { kind: 'open', url: this.addressOf(gesture.url ?? '') };
    if (type === 'change') return this.entry(gesture);
    if (type === 'waitForElement') return this.waiting(gesture);
    if (type === 'hover') return { kind: 'hover', target: this.targetOf(gesture) };
    if (type === 'scroll') return { kind: 'scroll', target: element.selectors[0] && this.targetOf(gesture), x, y };
    if (type === 'keyDown') {
      const isInField =
        before?.type === 'change' && !before.leadsTo && before.target === gesture.target && isEnter(gesture);
      return {
        kind: 'press',
        key: [...modifiers, key].join('+'),
        target: isInField ? this.targetOf(before) : undefined,
      };
    }
    if (!isClick(gesture)) return undefined;
    return {
      kind: 'click',
      target: this.targetOf(gesture),
      at: /^(canvas|body|html)$/.test(element.tag ?? '') ? { x: offsetX, y: offsetY } : undefined,
      button: button === 'secondary' ? 'right' : button === 'auxiliary' ? 'middle' : undefined,
      count: type === 'doubleClick' ? 2 : undefined,
      modifiers: modifiers.length > 0 ? modifiers : undefined,
      optional: isCookieButton(gesture) || undefined,
    };
  }
}
