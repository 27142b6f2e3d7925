import type { Handlers } from '../../shared/contract';
import type { shortcutOperations } from '../../shared/operations/shortcuts';
import type { ShortcutView } from '../../shared/shortcuts';
import type { HostEmitter } from '../host/types';
import type { Library } from '../library/library';
import { whyNoShortcut } from './eligibility';
import { MOST_TRIES, nothingLearned } from './learned';

function median(numbers: number[]): number | undefined {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

function viewOf({ flows, shortcuts, settings }: Library, id: string): ShortcutView {
  const current = flows.get(id);
  const { flow, version } = (current.published && flows.lastPublished(id)) || current;
  const reason = whyNoShortcut(flow);
  if (reason) return { state: 'none', reason, version, served: 0 };
  const { routes, dropped, failed, served, stepsMs, shortcutMs } = shortcuts.get(id, version) ?? nothingLearned();
  const facts = { version, served, stepsMs: median(stepsMs), shortcutMs: median(shortcutMs) };
  if (!settings.all().shortcuts) return { ...facts, state: 'off', offBy: 'setting' };
  if (shortcuts.isOff(id)) return { ...facts, state: 'off', offBy: 'flow' };
  if (dropped) return { ...facts, state: 'dropped', reason: dropped };
  const [latest] = routes.toSorted((a, b) => b.checkedAt - a.checkedAt);
  if (latest) return { ...facts, state: 'on', kind: latest.way.kind, checkedAt: latest.checkedAt };
  if (failed && failed.times >= MOST_TRIES) return { ...facts, state: 'none', reason: failed.reason };
  return { ...facts, state: 'learning' };
}

export function shortcutHandlers(library: Library, events: HostEmitter): Handlers<typeof shortcutOperations> {
  return {
    getShortcut: ({ id }) => viewOf(library, id),
    setShortcut({ id, on }) {
      const { version } = viewOf(library, id);
      library.shortcuts.setOff(id, !on);
      if (on && library.shortcuts.get(id, version)?.routes.length === 0) library.shortcuts.forget(id, version);
      events.emit('shortcut', { flowId: id });
      return viewOf(library, id);
    },
  };
}
