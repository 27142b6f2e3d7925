/** The preview of a result. The frame that was pointed in works it out, and the tab's own frame shows it, since a frame can be tiny. */
import type { Reading } from '../../shared/reading';
import type { MoreRows } from '../../shared/rows';

export interface PreviewColumn {
  label: string;
  isOn: boolean;
  /** From the first few rows. */
  cells: string[];
}

export interface Preview {
  /** The same through all edits of one preview. */
  id: string;
  /** Counts the edits, since one that is refused changes nothing else. */
  revision: number;
  /** The kinds of result on offer, in words, and the index of the chosen one. */
  kinds: string[];
  chosen: number;
  as: Reading['as'];
  text: string;
  /** Only ever added to, while the kind stays the same. */
  columns: PreviewColumn[];
  rowCount: number;
  more?: { by: MoreRows['by']; isOn: boolean };
  /** Set if its area can be changed. */
  area?: { canGrow: boolean; canShrink: boolean };
  /** Why the last edit did nothing. */
  note?: string;
  /** The column that the last click in the page was on. */
  clicked?: number;
  /** How far down the viewport the person clicked. */
  y: number;
}

/** `again`: drop it, and point at something else. */
export type PreviewEnd = 'keep' | 'cancel' | 'again';

export type PreviewEdit =
  | { do: 'kind'; index: number }
  | { do: 'column'; index: number; isOn: boolean }
  | { do: 'rename'; index: number; label: string }
  | { do: 'more'; isOn: boolean }
  | { do: 'grow' }
  | { do: 'shrink' }
  /** A click in the page that means nothing here. */
  | { do: 'stray' }
  | { do: 'end'; how: PreviewEnd };
