/** Records what a person does. It runs in an isolated world of each frame, which the page's scripts cannot reach. */
import type { Box, ElementTarget } from '../../../shared/target';
import { captureDragging } from '../capture/dragging';
import { captureFields } from '../capture/fields';
import { captureFiles, watchDetachedInput } from '../capture/files';
import { captureKeys } from '../capture/keys';
import { Overlay } from '../capture/overlay';
import { Picker } from '../capture/picker';
import { capturePointer } from '../capture/pointer';
import { Reporter } from '../capture/reporter';
import { captureScrolling } from '../capture/scrolling';
import { Toolbar } from '../capture/toolbar';
import { describe } from '../describe';
import { boxOf } from '../dom';
import type { CaptureState, Mode, PageFacts } from '../protocol';

const reporter = new Reporter();
const overlay = new Overlay();

function setMode(mode: Mode): void {
  setState({ ...reporter.state, mode });
  reporter.send({ type: 'mode', mode });
}

// Listeners hear an event in the order in which they were added: the toolbar and the picker take theirs first, and a
// field reports its text before the key or the click that follows.
const toolbar = window === window.top ? new Toolbar(overlay, reporter, setMode) : undefined;
const picker = new Picker(overlay, reporter, setMode);
captureFields(reporter);
capturePointer(reporter);
captureDragging(reporter);
captureFiles(reporter);
captureKeys(reporter);
captureScrolling(reporter);
addEventListener('pagehide', () => reporter.flush());
reporter.toolbarBox = () => toolbar?.box();

export function setState(state: CaptureState): void {
  if (state.mode !== reporter.state.mode) picker.hide();
  reporter.state = state;
  toolbar?.show(state);
}

export function watchFileInput(input: HTMLInputElement): void {
  watchDetachedInput(reporter, input);
}

export function pageFacts(): PageFacts {
  reporter.flush();
  return reporter.pageFacts();
}

export function describeFrame(frame: Element): { target: ElementTarget; box: Box } {
  return { target: describe(frame, { testIdAttribute: reporter.state.testIdAttribute }), box: boxOf(frame) };
}

function start(): void {
  if (toolbar) overlay.keepInPage();
  setState(reporter.state);
  reporter.send({ type: 'ready', page: pageFacts() });
}

if (document.readyState === 'loading') addEventListener('DOMContentLoaded', start, { once: true, capture: true });
else start();
