/** What a page tells the host about a list that goes on. Plain data. */
import type { PagePlace } from '../../../shared/paging-words';
import type { Row } from '../../../shared/run';

/** `back` leads towards the first page. */
export type Way = 'next' | 'more' | 'back';

export interface SeenRow {
  row: Row;
  /** Its place in pixels, which scrolling does not change. */
  x: number;
  y: number;
  height: number;
  /** What the markup calls it: an id, or else its first link. */
  key?: string;
  /** Where the element that opens it leads. */
  link?: string;
}

export interface RowsView {
  rows: SeenRow[];
  /** `rows` holds only those that were added since the last look. */
  isAddition: boolean;
  /** Rows that are blank, or say that they are loading. */
  gaps: { y: number; isLoading: boolean }[];
  /** Pixels that are kept free for rows that are not drawn. */
  room: { above: number; below: number };
  /** The innermost thing that scrolls the rows, if anything does. */
  scroller?: 'box' | 'page';
}

export interface PagerFacts extends PagePlace {
  /** The controls that can be used now. */
  ways: Way[];
  /** The page that shows, where the pager tells. */
  current?: number;
  /** It says that a later page exists. */
  hasLater: boolean;
  /** It says how far the list goes. */
  isCounted: boolean;
  /** It is more than a lone Next, which could lead anywhere. */
  isSure: boolean;
}

/** `covered`: something lies over the element, or it shows only under the pointer. */
export type Aim = 'clear' | 'covered';
