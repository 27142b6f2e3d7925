/** Autosave. What is typed waits here, field by field, until the host has stored it. */
import { createContext, useContext } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import type { Value } from '../../shared/inputs';
import type { Problem, Result } from '../../shared/problem';
import type { FlowDetail } from '../../shared/views';
import { call } from '../host';
import { toast, toastProblem } from '../shell/toasts';
import { applyChanges, type Change } from './edits';

const SAVE_DELAY_MS = 600;
export const TOOL_NAME_FIELD = 'name';
/** Inputs have no ids, so their fields are known by position. */
export const INPUT_FIELDS = 'input.';

interface Edit {
  typed: Value;
  change: Change;
}

interface EditorState {
  detail?: FlowDetail;
  /** Why the flow could not be read or stored. */
  problem?: Problem;
  /** By field. An edit stays until it is stored, so a refused one is still there to correct. */
  edits: Record<string, Edit>;
  faults: Record<string, string>;
}

export class Editor {
  readonly store: StoreApi<EditorState> = createStore<EditorState>(() => ({ edits: {}, faults: {} }));
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly id: string) {}

  type(field: string, typed: Value, change: Change): void {
    this.store.setState(({ edits }) => ({ edits: { ...edits, [field]: { typed, change } } }));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  /** Reads the current version and stores the waiting edits on top of it. True when none is left over. */
  save(): Promise<boolean> {
    clearTimeout(this.timer);
    return this.inTurn(() => this.storeEdits());
  }

  /** Catches up with changes made elsewhere. Waiting edits stay on top. */
  refresh(): Promise<unknown> {
    return this.inTurn(() => this.read());
  }

  /** For a click, which has no field to hold it: stored at once, or refused with a message. */
  change(change: Change): Promise<boolean> {
    return this.inTurn(async () => {
      await this.storeEdits();
      const { detail } = this.store.getState();
      if (!detail) return false;
      const { flow, faults } = applyChanges(detail.flow, [['', change]]);
      const fault = faults.get('');
      if (fault) {
        toast(fault, { isProblem: true });
        return false;
      }
      const saved = await call('saveFlow', { id: this.id, flow });
      if (!saved.ok) toastProblem(saved.problem);
      else this.store.setState({ detail: saved.value });
      if (flow.inputs.length !== detail.flow.inputs.length) this.forget(INPUT_FIELDS);
      return saved.ok;
    });
  }

  /** Drops the refused edits of fields that have gone or moved. */
  forget(prefix: string): void {
    const others = <T>(byField: Record<string, T>): Record<string, T> =>
      Object.fromEntries(Object.entries(byField).filter(([field]) => !field.startsWith(prefix)));
    this.store.setState(({ edits, faults }) => ({ edits: others(edits), faults: others(faults) }));
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async read(): Promise<Result<FlowDetail>> {
    const current = await call('getFlow', { id: this.id });
    this.store.setState(
      current.ok ? { detail: current.value, problem: undefined } : { detail: undefined, problem: current.problem },
    );
    return current;
  }

  private async storeEdits(): Promise<boolean> {
    const current = await this.read();
    if (!current.ok) return false;
    const { edits } = this.store.getState();
    const faults: Record<string, string> = {};
    const attempt = (): Promise<Result<FlowDetail>> | Result<FlowDetail> => {
      const open = Object.entries(edits).filter(([field]) => !(field in faults));
      const applied = applyChanges(
        current.value.flow,
        open.map(([field, edit]) => [field, edit.change]),
      );
      Object.assign(faults, Object.fromEntries(applied.faults));
      const same = JSON.stringify(applied.flow) === JSON.stringify(current.value.flow);
      return same ? current : call('saveFlow', { id: this.id, flow: applied.flow });
    };
    let saved = await attempt();
    if (!saved.ok && saved.problem.code === 'duplicate' && TOOL_NAME_FIELD in edits) {
      faults[TOOL_NAME_FIELD] = saved.problem.message;
      saved = await attempt();
    }
    if (!saved.ok) {
      this.store.setState({ faults, problem: saved.problem });
      return false;
    }
    // A field that was typed in again meanwhile keeps its newer edit.
    const waiting = Object.entries(this.store.getState().edits).filter(
      ([field, edit]) => field in faults || edit !== edits[field],
    );
    this.store.setState({ detail: saved.value, problem: undefined, faults, edits: Object.fromEntries(waiting) });
    return Object.keys(faults).length === 0;
  }
}

/** Editors outlive their screens, so that a refused edit or an Undo is still there after a look elsewhere. */
const editors = new Map<string, Editor>();

export function editorFor(flowId: string): Editor {
  const editor = editors.get(flowId) ?? new Editor(flowId);
  editors.set(flowId, editor);
  return editor;
}

export async function saveAllEdits(): Promise<void> {
  await Promise.all([...editors.values()].map((editor) => editor.save()));
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error('This part belongs inside a flow’s screen.');
  return editor;
}

export function useEditorState<T>(select: (state: EditorState) => T): T {
  return useStore(useEditor().store, select);
}
