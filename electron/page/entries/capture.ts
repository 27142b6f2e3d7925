/** Records what a person does. It runs in an isolated world of each frame, which the page's scripts cannot reach. */
import type { Box, ElementTarget } from '../../../shared/target';
import { captureAnswers } from '../capture/answers';
import { captureDragging } from '../capture/dragging';
import { captureFields } from '../capture/fields';
import { captureFiles, watchDetachedInput } from '../capture/files';
import { captureKeys } from '../capture/keys';
import { Overlay } from '../capture/overlay';
import { Picker } from '../capture/picker';
import { capturePointer } from '../capture/pointer';
import { PreviewPanel } from '../capture/preview/panel';
import { captureScrolling } from '../capture/scrolling';
import { reporter } from '../capture/the-reporter';
import { Toolbar } from '../capture/toolbar';
import { describe } from '../describe';
import { boxOf } from '../dom';
import type { PreviewEdit } from '../preview';
import type { CaptureState, Mode, PageFacts } from '../protocol';

export { onShow } from '../reading/masking';

const overlay = new Overlay();

/** A mode that was chosen here and that the host has not heard of yet. What it sent before must not undo it. */
let awaited: Mode | undefined;

function setMode(mode: Mode): void {
  awaited = mode === 'recording' ? undefined : mode;
  show({ ...reporter.state, mode });
  reporter.send({ type: 'mode', mode });
}

// Listeners hear an event in the order in which they were added: the overlay takes its own first, and a
// field reports its text before the key or the click that follows.
const panel = window === window.top ? new PreviewPanel(overlay, reporter) : undefined;
const toolbar = window === window.top ? new Toolbar(overlay, reporter, setMode) : undefined;
const picker = new Picker(overlay, reporter, setMode);
captureFields(reporter);
const flushAnswers = captureAnswers(reporter);
capturePointer(reporter);
captureDragging(reporter);
captureFiles(reporter);
captureKeys(reporter);
captureScrolling(reporter);
addEventListener('pagehide', () => reporter.flush());
reporter.toolbarBox = () => (reporter.state.isHidden ? undefined : toolbar?.box());

function show(state: CaptureState): void {
  if (state.mode !== reporter.state.mode) picker.hide();
  reporter.state = state;
  toolbar?.show(state);
  panel?.show(state.preview, state.hint);
}

export function setState(state: CaptureState): void {
  if (state.mode === awaited || state.errand) awaited = undefined;
  show({ ...state, mode: awaited ?? state.mode });
}

export function editPreview(edit: PreviewEdit): boolean {
  return picker.edit(edit);
}

export function watchFileInput(input: HTMLInputElement): void {
  watchDetachedInput(reporter, input);
}

function factsNow(): PageFacts {
  flushAnswers();
  reporter.flush();
  return reporter.pageFacts();
}

export async function pageFacts(): Promise<PageFacts> {
  await picker.taking;
  return factsNow();
}

export function describeFrame(frame: Element): { target: ElementTarget; box: Box } {
  return { target: describe(frame, { testIdAttribute: reporter.state.testIdAttribute }), box: boxOf(frame) };
}

function start(): void {
  if (toolbar) overlay.keepInPage();
  show(reporter.state);
  reporter.send({ type: 'ready', page: factsNow() });
}

if (document.readyState === 'loading') addEventListener('DOMContentLoaded', start, { once: true, capture: true });
else start();
