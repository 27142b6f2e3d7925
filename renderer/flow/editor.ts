/** Autosave and Undo. What is typed waits here, field by field, until the host has stored it. */
import { createContext, useContext } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { differencesBetween } from '../../shared/differences';
import type { Flow } from '../../shared/flow';
import type { Value } from '../../shared/inputs';
import { type Problem, problemText, type Result } from '../../shared/problem';
import type { FlowDetail } from '../../shared/views';
import { call } from '../host';
import { count } from '../parts/format';
import { toast } from '../shell/toasts';
import { applyChanges, type Change } from './edits/change';
import { isSameFlow, NO_TRAIL, type Trail, travelled, withEdit } from './trail';

const SAVE_DELAY_MS = 600;
const FULL_DISK_DELAY_MS = 2000;
export const TOOL_NAME_FIELD = 'name';
/** Inputs have no ids, so their fields are known by position. */
export const INPUT_FIELDS = 'input.';

export function resultFields(stepId: string): string {
  return `result.${stepId}.`;
}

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
  trail: Trail;
  /** Counts Undos and Redos, after which a field shows what is stored, even under the cursor. */
  travels: number;
  /** What the last Undo or Redo did. */
  notice?: string;
}

export class Editor {
  readonly store: StoreApi<EditorState> = createStore<EditorState>(() => ({
    edits: {},
    faults: {},
    trail: NO_TRAIL,
    travels: 0,
  }));
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  /** The field whose saves make up one edit, until it is left. */
  private typingIn: string | undefined;

  constructor(readonly id: string) {}

  type(field: string, typed: Value, change: Change): void {
    this.store.setState(({ edits }) => ({ edits: { ...edits, [field]: { typed, change } } }));
    this.saveIn(SAVE_DELAY_MS);
  }

  /** Reads the current version and stores the waiting edits on top of it. True when none is left over. */
  save(): Promise<boolean> {
    clearTimeout(this.timer);
    return this.inTurn(() => this.storeEdits());
  }

  leaveField(): void {
    if (Object.keys(this.store.getState().edits).length > 0) void this.save();
    void this.inTurn(async () => {
      this.typingIn = undefined;
    });
  }

  /** Catches up with changes made elsewhere, which can be undone like any other. Waiting edits stay on top. */
  refresh(): Promise<unknown> {
    return this.inTurn(() => this.read());
  }

  /** For a click, which has no field to hold it: stored at once, or refused with a message. */
  async change(change: Change): Promise<boolean> {
    const fault = await this.faultOf(change);
    if (fault) toast(fault, { isProblem: true });
    return !fault;
  }

  /** Stores the change, or gives the reason why not. */
  faultOf(change: Change): Promise<string | undefined> {
    return this.inTurn(async () => {
      await this.storeEdits();
      const { detail, problem } = this.store.getState();
      if (!detail) return problem?.message;
      const { flow, faults } = applyChanges(detail.flow, [['', change]]);
      if (faults.has('')) return faults.get('');
      const saved = await call('saveFlow', { id: this.id, flow });
      if (!saved.ok) return problemText(saved.problem);
      this.adopt(saved.value);
      this.forgetGone(detail.flow, flow);
      return undefined;
    });
  }

  /** Undo and Redo. A refused edit was never stored, so Undo first takes that back. */
  travel(to: keyof Trail): Promise<void> {
    return this.inTurn(async () => {
      await this.storeEdits();
      const { detail, trail, faults, travels } = this.store.getState();
      const cleared = { edits: {}, faults: {}, travels: travels + 1 };
      if (to === 'past' && Object.keys(faults).length > 0) return this.store.setState(cleared);
      const flow = trail[to].at(-1);
      if (!detail || !flow) return;
      const saved = await call('saveFlow', { id: this.id, flow });
      if (!saved.ok) return toast(problemText(saved.problem), { isProblem: true });
      const [edit, ...more] =
        to === 'past' ? differencesBetween(flow, detail.flow) : differencesBetween(detail.flow, flow);
      const notice = `${to === 'past' ? 'Undone' : 'Redone'}: ${edit?.what ?? 'An edit'}${more.length > 0 ? `, and ${count(more.length, 'more change')}` : ''}`;
      this.typingIn = undefined;
      this.store.setState({ ...cleared, detail: saved.value, trail: travelled(trail, to, detail.flow), notice });
    });
  }

  /** Drops the refused edits of fields that have gone or moved. */
  forget(prefix: string): void {
    const others = <T>(byField: Record<string, T>): Record<string, T> =>
      Object.fromEntries(Object.entries(byField).filter(([field]) => !field.startsWith(prefix)));
    this.store.setState(({ edits, faults }) => ({ edits: others(edits), faults: others(faults) }));
  }

  private saveIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), ms);
  }

  private forgetGone(before: Flow, after: Flow): void {
    if (before.inputs.some(({ name }, at) => after.inputs[at]?.name !== name)) this.forget(INPUT_FIELDS);
    for (const { id } of before.steps) {
      if (!after.steps.some((step) => step.id === id)) this.forget(resultFields(id));
    }
  }

  private adopt(detail: FlowDetail, field?: string): void {
    const { detail: old, trail } = this.store.getState();
    this.store.setState({ detail, problem: undefined });
    if (!old || isSameFlow(old.flow, detail.flow)) return;
    const goesOn = field !== undefined && field === this.typingIn;
    const next = withEdit(trail, old.flow, detail.flow, goesOn);
    // Typing that ends where it began has left no edit to go on with.
    this.typingIn = next.past.length < trail.past.length ? undefined : field;
    this.store.setState({ trail: next, notice: undefined });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async read(): Promise<Result<FlowDetail>> {
    const current = await call('getFlow', { id: this.id });
    if (current.ok) this.adopt(current.value);
    else this.store.setState({ detail: undefined, problem: current.problem });
    return current;
  }

  private async storeEdits(): Promise<boolean> {
    const { problem: earlier } = this.store.getState();
    const current = await this.read();
    if (!current.ok) return false;
    // It stays up between tries.
    if (earlier?.code === 'disk_full') this.store.setState({ problem: earlier });
    const { edits } = this.store.getState();
    const faults: Record<string, string> = {};
    const attempt = (): Promise<Result<FlowDetail>> | Result<FlowDetail> => {
      const open = Object.entries(edits).filter(([field]) => !(field in faults));
      const applied = applyChanges(
        current.value.flow,
        open.map(([field, edit]) => [field, edit.change]),
      );
      Object.assign(faults, Object.fromEntries(applied.faults));
      return isSameFlow(applied.flow, current.value.flow)
        ? current
        : call('saveFlow', { id: this.id, flow: applied.flow });
    };
    let saved = await attempt();
    if (!saved.ok && saved.problem.code === 'duplicate' && TOOL_NAME_FIELD in edits) {
      faults[TOOL_NAME_FIELD] = saved.problem.message;
      saved = await attempt();
    }
    if (!saved.ok) {
      this.store.setState({ faults, problem: saved.problem });
      if (saved.problem.code === 'disk_full') this.saveIn(FULL_DISK_DELAY_MS);
      return false;
    }
    // A field that was typed in again meanwhile keeps its newer edit.
    const waiting = Object.entries(this.store.getState().edits).filter(
      ([field, edit]) => field in faults || edit !== edits[field],
    );
    const stored = Object.keys(edits).filter((field) => !(field in faults));
    this.adopt(saved.value, stored.join());
    this.store.setState({ faults, edits: Object.fromEntries(waiting) });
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
