import { z } from 'zod';
import type { ShortcutView } from '../shortcuts';
import { ById, returns } from './operation';

export const shortcutOperations = {
  getShortcut: returns<ShortcutView>()(ById),
  /** The flow's own switch. Switching it on also lets a flow learn afresh whose shortcut was dropped or not found. */
  setShortcut: returns<ShortcutView>()(ById.extend({ on: z.boolean() })),
};
