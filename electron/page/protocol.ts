/** What crosses between the host and the code injected into pages. Everything here is plain data. */

import type { Spot } from '../../shared/additions';
import type { RecordingView } from '../../shared/operations/recording';
import type { Reading } from '../../shared/reading';
import type { MoreRows } from '../../shared/rows';
import type { Row } from '../../shared/run';
import type { Modifier, OptionKind } from '../../shared/steps';
import type { Box, ElementTarget } from '../../shared/target';
import type { Line } from './lines';
import type { Preview, PreviewEdit } from './preview';

/** The Playwright selector engine that resolves targets. */
export const ENGINE_NAME = 'showonce';
/** The function through which capture reports. It exists only in the isolated world. */
export const BINDING_NAME = 'showOnceReport';
export const TOOLBAR_TAG = 'showonce-toolbar';
/** The isolated world asks the page's world about pending timers with the first event, and is answered with the second. */
export const TIMER_QUESTION = 'showonce-timers';
export const TIMER_ANSWER = 'showonce-timers-pending';

export interface RowPart {
  text: string;
  /** The same in every row: a column's header, a caption, or a place in the markup. */
  part: string;
}

/** What the recorder needs to know about an element, beyond what a flow keeps. */
export interface Subject {
  target: ElementTarget;
  /** The same for the same element, and never the same across documents. */
  key: string;
  /** Its place in the viewport. */
  box: Box;
  /** `blank`: nothing marks it as something to click. */
  nature: 'field' | 'control' | 'blank';
  /** Its row's texts, how many rows there are, and whether the other rows have an element of the same name. */
  row?: { texts: string[]; count: number; sharedName: boolean };
  /** The texts of its row, or of the small box around it, and where each stands. */
  parts?: RowPart[];
  /** The list that it is, or whose pager it is part of. `isOnLaterPage`: the list does not show its first page. */
  list?: { signature: string; isOnLaterPage?: boolean };
  /** It is in the first row of the list that was returned last. */
  inFirstRow?: boolean;
  /** It is part of the site's menus or of a form's buttons, so its name is not data. */
  isChrome: boolean;
  inCookieNotice: boolean;
}

export interface FieldFacts {
  /** The input's `type`, `textarea` for anything that takes several lines, or `editor` for a code editor's hidden field. */
  type: string;
  autocomplete: string;
  /** The words around it that may say how to write a date. */
  hint: string;
  /** `code`: good for one use. */
  secret?: 'password' | 'new-password' | 'code' | 'other';
  /** The password field of its form is on the screen. */
  besidePassword: boolean;
}

/** A click or a key that took a dropdown's option or a calendar's day. */
export interface Choice {
  /** The keys of the elements worked just before that belong to the same widget, and of the one that opened it. */
  related: string[];
  opener?: string;
  /** What the opener's box showed. */
  shownBefore?: string;
  date?: string;
  calendar?: Subject;
  /** `isStated`: roles say that it is an option. `all`: every option, if they all show. `lead`: the first part of its text. */
  option?: {
    kind: OptionKind;
    text: string;
    lead?: string;
    isStated: boolean;
    all?: string[];
    multiple: boolean;
    wasChosen: boolean;
  };
}

export type Action =
  | {
      kind: 'click';
      subject: Subject;
      choice?: Choice;
      button?: 'right' | 'middle';
      count?: 2;
      modifiers?: Modifier[];
      at?: { x: number; y: number };
    }
  | {
      kind: 'type';
      subject: Subject;
      field: FieldFacts;
      value: string;
      append: boolean;
      unchanged: boolean;
      /** For text that is added before the end: where, and all that the field then holds. */
      inserted?: { spot: Spot; whole: string };
    }
  | { kind: 'press'; subject?: Subject; key: string; choice?: Choice }
  | { kind: 'hover'; subject: Subject }
  | { kind: 'drag'; subject: Subject; at: { x: number; y: number }; to: Subject; toAt: { x: number; y: number } }
  | { kind: 'upload'; subject?: Subject; names: string[]; viaChooser?: boolean }
  | { kind: 'choose'; subject: Subject; value: string | string[]; options?: string[]; viaLabel?: boolean }
  /** `viaLabel`: the click that was reported just before is this same gesture. */
  | { kind: 'check'; subject: Subject; checked: boolean; viaLabel: boolean }
  | { kind: 'scroll'; subject?: Subject; x: number; y: number; toEnd: boolean }
  /** `text`: what it shows or holds. */
  | { kind: 'wait'; subject: Subject; text?: string }
  | {
      kind: 'read';
      subject: Subject;
      reading: Reading;
      preview: string | Row[];
      /** A single value in full. */
      text?: string;
      more?: MoreRows;
      /** Given by a model, in place of the suggested one. */
      name?: string;
      /** Set while the person looks it over. It then takes the place of the last one with the same id. */
      asking?: Preview;
    };

export interface PageFacts {
  title: string;
  heading: string;
  width: number;
  height: number;
  locale: string;
  timeZone: string;
  /** A link or button offers to sign in. */
  offersSignIn: boolean;
  asksPassword: boolean;
  /** A secret can be read on the screen, so no picture may be taken. */
  showsSecret: boolean;
  toolbar?: Box;
}

export type Mode = RecordingView['mode'];

export type Report =
  /** `agoMs`: how long before the report the gesture began. */
  | { type: 'action'; action: Action; page: PageFacts; origin: string; agoMs: number }
  /** The page changed. `added`: it gained content. */
  /** The page has changed straight after the last click or key. Reports keep their order, while their times blur on a busy machine. */
  | { type: 'answered' }
  | { type: 'reaction'; added: boolean; busy: boolean; agoMs: number }
  /** What the page shows `before` a gesture or once it has `loaded`, and what it comes to show `after` either. */
  | { type: 'lines'; when: 'before' | 'loaded' | 'after'; lines: Line[]; origin: string }
  | { type: 'ready'; page: PageFacts }
  /** What a widget's box shows after a choice. */
  | { type: 'outcome'; opener: string; shown: string }
  | { type: 'notice'; text: string }
  | { type: 'command'; command: 'undo' | 'stop' | 'proceed' | 'cancel' }
  | { type: 'edit'; edit: PreviewEdit }
  | { type: 'mode'; mode: Mode }
  | { type: 'moved'; place: ToolbarPlace };

/** The toolbar's centre, as fractions of the viewport. */
export interface ToolbarPlace {
  x: number;
  y: number;
}

/** Takes the place of the recording's buttons while the browser is open at a place in a flow. */
export interface Errand {
  state: string;
  text: string;
  /** The label of the button that goes on. */
  action?: string;
  /** A flow is being replayed, so the toolbar has no buttons and lets clicks through. */
  isLocked?: boolean;
}

export interface CaptureState {
  /** No toolbar shows, as a model works the page. */
  isHidden?: boolean;
  errand?: Errand;
  preview?: Preview;
  mode: Mode;
  testIdAttribute: string;
  canUndo: boolean;
  /** The last step's sentence, or a notice. */
  status: string;
  /** The status says that something could not be recorded. */
  isWarning?: boolean;
  /** What the guide says to do next. */
  hint?: string;
  place?: ToolbarPlace;
}

/** A target whose `holds.text` has been filled in. */
export interface Query {
  target: ElementTarget;
  /** Resolve to the radio button with this text in the target's group. */
  option?: string;
  /** Resolve to what a person would click to work the element, such as a hidden checkbox's label. */
  clickable?: boolean;
}

/** Parts of widgets, which are found by what they show. `revealing` is what to point at so that a target shows. */
export type PartQuery =
  | { choice: { kind: OptionKind; text: string } }
  | { day: string; calendar?: ElementTarget }
  | { turn: 'next' | 'previous'; calendar?: ElementTarget }
  | { revealing: ElementTarget }
  /** The element that `aimAt` has marked. */
  | { aimed: true };

export type Miss = { found: 'none'; seen: string[] } | { found: 'many'; seen: string[] };
/** A miss names at most this many of the elements that it saw. */
export const SEEN_LIMIT = 12;

export interface ElementState {
  found: 'one';
  tag: string;
  type: string;
  editable: boolean;
  value: string;
  checked: boolean;
  multiline: boolean;
  /** It has the target's name and little else. */
  isDoubtful?: boolean;
  /** Of a select or a group of buttons or boxes. `lead` is the first part of the text. */
  options: { text: string; lead?: string; value?: string; selected: boolean; disabled: boolean }[];
}

export interface Activity {
  readyState: DocumentReadyState;
  timers: number;
  /** The page changed since the mark. */
  changed: boolean;
  /** The page changed during the frame that this call waited for. */
  changing: boolean;
  busy: boolean;
}
