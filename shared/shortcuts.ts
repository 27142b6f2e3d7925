/** A faster way to a reading flow's result than its steps, learned from ordinary runs. */

/** `request`: one request whose answer holds the result. `address`: straight to the result's page. */
export type ShortcutKind = 'request' | 'address';

export interface ShortcutView {
  /** `none`: the flow cannot have one. `dropped`: it once disagreed with the steps. */
  state: 'none' | 'learning' | 'on' | 'dropped' | 'off';
  /** A sentence for people, with `none` and `dropped`. */
  reason?: string;
  /** With `off`: the flow's own switch, or the setting for all flows. */
  offBy?: 'flow' | 'setting';
  /** The published version, or else the current one. Each version learns its own shortcut. */
  version: number;
  kind?: ShortcutKind;
  /** The medians of recent runs. */
  stepsMs?: number;
  shortcutMs?: number;
  /** The calls that it has answered. */
  served: number;
  /** When it last agreed with the steps, in milliseconds since 1970. */
  checkedAt?: number;
}

/** How a run went whose flow has a shortcut. `why` is a sentence for people. */
export type ShortcutUse = { used: true; kind: ShortcutKind } | { used: false; why: string };
