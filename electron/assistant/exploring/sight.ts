/** Looking at the current tab, and finding the element that a model means. */
import { isWebAddress } from '../../../shared/address';
import { quoteList } from '../../../shared/inputs';
import { LIMITS } from '../../../shared/limits';
import { AppError } from '../../../shared/problem';
import type { Target } from '../../../shared/target';
import type { Aim, Use } from '../../page/snapshot/acting';
import type { Item, Listing } from '../../page/snapshot/items';
import { matchDescription, nearest } from './matching';
import type { Sitting } from './sitting';
import { changesText, lineOf, type View } from './wording';

const MOST_CANDIDATES = 12;
const MOST_SUGGESTIONS = 6;
const SELECTOR = /^(css=|xpath=|\(?\/\/|[#.[*]\S|[a-z][a-z\d-]*([#.[:]\S| [>+~] |\s[#.[]\S))/;
const TAG = /^(table|form|main|body|textarea|select|input|button|h[1-6]|ul|ol|iframe|canvas)$/;
const PREFERS: Record<Use, (item: Item) => boolean> = {
  point: ({ nature }) => nature !== 'text' && nature !== 'part',
  fill: ({ nature }) => nature === 'field',
  choose: ({ nature, role }) => nature === 'dropdown' || role === 'combobox',
  upload: ({ role }) => role === 'file',
  look: () => true,
};

export interface Found {
  id: number;
  frameId: string;
}

export interface Aimed extends Aim, Found {
  target: Target;
}

export function gone(id: number): AppError {
  return new AppError('target_missing', `Element ${id} is not on the page now.`, {
    advice: 'Numbers end with their elements. Call get_page_snapshot for the present ones.',
  });
}

export class Sight {
  /** What the model was last told. */
  private last?: View;
  private readonly frames = new Map<number, string>();

  /** `numbers` outlives the browser, so that an old number never names a new element. */
  constructor(
    private readonly sitting: Sitting,
    private readonly numbers: { next: number },
  ) {}

  /** With secrets taken out. */
  async view(root?: Found): Promise<View> {
    const { world, tab } = this.sitting;
    const listing = await this.listFrame(root?.frameId ?? world.mainFrameId, root?.id, 0);
    const { title = '', items = [], isCut } = listing ?? {};
    return (await this.sitting.redactor())({ address: tab.url, title, items, isCut });
  }

  async wholeView(): Promise<View> {
    this.last = await this.view();
    return this.last;
  }

  async changes(): Promise<string> {
    const before = this.last;
    return changesText(before, await this.wholeView());
  }

  async find(given: string, use: Use): Promise<Found> {
    const text = given.trim();
    const number = /^\[?(\d{1,9})\]?$|^\[(\d{1,9})\] \w/.exec(text);
    const items = number ? [] : await this.candidates(text, use);
    const id = number ? Number(number[1] ?? number[2]) : items[0]?.id;
    if (id === undefined) {
      const near = SELECTOR.test(text) ? [] : nearest(text, (await this.view()).items, PREFERS[use]);
      const lines = near.slice(0, MOST_SUGGESTIONS).map(lineOf);
      throw new AppError('target_missing', `Nothing on the page matches ${quoteList([text], 1, 200)}.`, {
        advice:
          lines.length > 0
            ? `If you mean one of these, give its number. Otherwise call get_page_snapshot.\n${lines.join('\n')}`
            : 'Call get_page_snapshot, and give the element’s number.',
      });
    }
    if (items.length > 1) {
      const lines = items.slice(0, MOST_CANDIDATES).map(lineOf);
      const more = items.length > lines.length ? `\nand ${items.length - lines.length} more` : '';
      throw new AppError('target_ambiguous', `${items.length} elements match ${quoteList([text], 1, 200)}.`, {
        advice: `Nothing was done. Give the number of the one that you mean:\n${lines.join('\n')}${more}`,
      });
    }
    const frameId = this.frames.get(id);
    if (!frameId) throw gone(id);
    return { id, frameId };
  }

  /** The element as a step's target. */
  async aim(given: string, use: Use, contentVaries = false): Promise<Aimed> {
    const found = await this.find(given, use);
    const aim = await this.sitting.world.call(found.frameId, 'aim', found.id, use, contentVaries);
    if (!aim) throw gone(found.id);
    if (!aim.isFoundAgain) {
      throw new AppError('target_ambiguous', `A flow could not tell element ${found.id} from others on the page.`, {
        advice: 'Choose an element inside it or around it that has a name of its own.',
      });
    }
    return { ...found, ...aim, target: { ...aim.subject.target, frames: await this.framesTo(found) } };
  }

  async framesTo({ id, frameId }: Found): Promise<Target['frames']> {
    const path = await this.sitting.tab.pathTo(frameId);
    if (!path) throw gone(id);
    return path.frames.length > 0 ? path.frames : undefined;
  }

  /** The frames that the last look went into. */
  get frameIds(): string[] {
    const { world } = this.sitting;
    const seen = new Set(this.frames.values());
    return [...new Set([world.mainFrameId, ...world.frameIds.filter((id) => seen.has(id))])];
  }

  private async candidates(text: string, use: Use): Promise<Item[]> {
    const { world } = this.sitting;
    const { items } = await this.view();
    const inFrames = async (name: 'bySelector' | 'byText', what: string): Promise<Item[]> => {
      const found: Item[] = [];
      for (const frameId of this.frameIds)
        found.push(...(this.take(frameId, await world.call(frameId, name, this.numbers.next, what))?.items ?? []));
      return found.map((item) => items.find(({ id }) => id === item.id) ?? item);
    };
    const selected = SELECTOR.test(text) ? await inFrames('bySelector', text.replace(/^(css|xpath)=/, '')) : [];
    if (selected.length > 0 || /^(css|xpath)=/.test(text)) return selected;
    const bare = text.replace(/^text=/, '');
    const described = matchDescription(bare, items, PREFERS[use]);
    // A row or a sentence holds the words, and one cell of it may be just those.
    const isLoose = described.every(({ nature }) => nature === 'text');
    const exact = isLoose ? await inFrames('byText', /["“'](.+)["”']/.exec(bare)?.[1] ?? bare) : [];
    if (exact.length === 1 || (exact.length > 0 && described.length !== 1)) return exact;
    return described.length === 0 && TAG.test(text) ? inFrames('bySelector', text) : described;
  }

  /** Undefined for a frame from a site that is not allowed. */
  private take(frameId: string, listing: Listing | undefined): Listing | undefined {
    if (!listing) return undefined;
    this.numbers.next = listing.next;
    const address = listing.address.replace(/^blob:/, '');
    if (isWebAddress(address) && this.sitting.refusalOf(address)) return undefined;
    for (const { id } of listing.items) this.frames.set(id, frameId);
    return listing;
  }

  private async listFrame(frameId: string, rootId: number | undefined, depth: number): Promise<Listing | undefined> {
    const { world } = this.sitting;
    const listing = this.take(frameId, await world.call(frameId, 'snapshot', this.numbers.next, rootId));
    if (!listing) return undefined;
    const items: Item[] = [];
    for (const item of listing.items) {
      const innerId = item.role === 'frame' && (await world.frameIn(frameId, 'frameElement', item.id));
      const inner =
        innerId && depth < LIMITS.frameDepth ? await this.listFrame(innerId, undefined, depth + 1) : undefined;
      if (item.role === 'frame')
        item.states = [
          inner ? `the next ${inner.items.length} lines` : 'not shown: its site is not allowed, or it has not loaded',
        ];
      items.push(
        item,
        ...(inner?.items ?? []).map((each) => ({ ...each, around: `${each.around} frame ${item.name}` })),
      );
    }
    return { ...listing, items };
  }
}
