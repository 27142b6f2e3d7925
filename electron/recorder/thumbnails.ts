import type { Page } from 'playwright';
import type { Step } from '../../shared/steps';
import type { Box } from '../../shared/target';
import { VideoCheck } from '../browser/masking';
import { areaAround } from '../browser/picture-area';
import { within } from '../browser/session';
import type { CropPicture } from '../host/types';
import type { PictureStore } from '../library/pictures';

const THUMBNAIL_WIDTH = 320;

/** About two seconds of video. */
const KEPT_FRAMES = 12;
/** A frame that was begun before the highlight went can be finished this much later. */
const DRAWING_MS = 120;
const LAST_LOOK_MS = 2000;

export interface Frame {
  at: number;
  data: Buffer;
  width: number;
  height: number;
  /** No secret showed. */
  isClean: Promise<boolean>;
}

/** Takes steps' pictures from the tabs' live video: a screenshot would make the window flicker, and come too late. */
export class Thumbnails {
  /** Picture ids by entry id. */
  private readonly ids = new Map<string, string>();
  private readonly frames = new Map<Page, Frame[]>();
  /** Frames drawn before this, on the clock of `Date.now`, may show the picker's highlight. */
  private cleanFrom = 0;
  /** Pictures that wait to be found clean. */
  private keeping: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(
    private readonly pictures: PictureStore,
    private readonly crop: CropPicture,
    private readonly onKept: () => void,
  ) {}

  async watch(page: Page, showsSecret: () => Promise<boolean | undefined>): Promise<void> {
    const check = new VideoCheck(showsSecret);
    await page.screencast.start({
      quality: 70,
      fps: 6,
      size: { width: 1400, height: 1400 },
      onFrame: ({ data, timestamp, viewportWidth: width, viewportHeight: height }) => {
        if (timestamp < this.cleanFrom) return;
        const frame = { at: performance.now(), data, width, height, isClean: check.isClean() };
        this.frames.set(page, [...(this.frames.get(page) ?? []), frame].slice(-KEPT_FRAMES));
      },
    });
  }

  setPicking(isPicking: boolean): void {
    this.cleanFrom = isPicking ? Infinity : Math.min(this.cleanFrom, Date.now() + DRAWING_MS);
  }

  /** The tab as it looks now, or looked a moment ago, to be cut later. */
  snap(page: Page, when = Infinity): Frame | undefined {
    return this.frames.get(page)?.findLast(({ at }) => at <= when);
  }

  /** Picture ids by step id. */
  of(steps: Step[]): Record<string, string> {
    return Object.fromEntries([...this.ids].filter(([id]) => steps.some((step) => step.id === id)));
  }

  /** Deletes the rest, among them those of signing in, which show the account. */
  async keepOnly(steps: Step[]): Promise<void> {
    await within(LAST_LOOK_MS, this.keeping);
    this.isClosed = true;
    for (const id of this.ids.keys()) if (!steps.some((step) => step.id === id)) this.drop(id);
  }

  keep(entryId: string, frame: Frame | undefined, box: Box | undefined, toolbar: Box | undefined): void {
    if (!frame) return;
    const store = (isClean: boolean): void => {
      if (!isClean || this.isClosed) return;
      this.drop(entryId);
      const area = areaAround(box, frame, toolbar);
      this.ids.set(entryId, this.pictures.add(this.crop(frame.data, frame, area, THUMBNAIL_WIDTH)));
      this.onKept();
    };
    // A step can do without its picture.
    this.keeping = Promise.allSettled([this.keeping, frame.isClean.then(store)]);
  }

  private drop(entryId: string): void {
    const id = this.ids.get(entryId);
    if (id) this.pictures.delete(id);
    this.ids.delete(entryId);
  }
}
