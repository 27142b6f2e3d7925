/** What replay asks for checks and waits. */
import { textOf } from './dom';

export function showsText(text: string): boolean {
  return textOf(document.body).includes(text);
}
