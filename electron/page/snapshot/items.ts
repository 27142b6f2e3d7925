/** What a snapshot is made of. Plain data, which the host words. */

export interface Item {
  /** The same for as long as the element lives, and never given to another. */
  id: number;
  /** An ARIA role, `text`, or `clickable` for something that has no role. */
  role: string;
  name: string;
  /** `control`: it can be clicked. `part`: it holds other items. */
  nature: 'field' | 'dropdown' | 'control' | 'text' | 'part';
  value?: string;
  states?: string[];
  href?: string;
  /** What tells it from others of the same role and name. */
  where?: string;
  /** The words of its row, card and section. Descriptions are matched against them. */
  around?: string;
  /** It is in the page's main content. */
  isInMain?: boolean;
}

export interface Listing {
  items: Item[];
  /** The first number that is still free. */
  next: number;
  address: string;
  title: string;
  /** The page has more than a snapshot takes. */
  isCut?: boolean;
}
