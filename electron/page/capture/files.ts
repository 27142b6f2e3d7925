/** Files that a person chooses to upload. Only their names are reported. */
import { eventTarget } from '../dom';
import { onTrusted, type Reporter } from './reporter';

function report(reporter: Reporter, input: HTMLInputElement): void {
  const names = [...(input.files ?? [])].map(({ name }) => name);
  if (names[0])
    reporter.act({ kind: 'upload', names, subject: input.isConnected ? reporter.subject(input) : undefined });
}

/** An input that is not in the page sends no event to it, so the host hands it over when its chooser opens. */
export function watchDetachedInput(reporter: Reporter, input: HTMLInputElement): void {
  if (input.isConnected) return;
  if (input.files?.length) report(reporter, input);
  else
    input.addEventListener('input', (event) => event.isTrusted && report(reporter, input), {
      capture: true,
      once: true,
    });
}

export function captureFiles(reporter: Reporter): void {
  onTrusted('input', (event) => {
    const element = eventTarget(event);
    if (element instanceof HTMLInputElement && element.type === 'file') report(reporter, element);
  });
}
