import { FLOW_EXTENSION } from '../../shared/flow-type';
import type { Result } from '../../shared/problem';

/** A flow file or a Chrome recording, as opposed to a spreadsheet. */
export const isForImport = ({ name }: File): boolean =>
  ['json', FLOW_EXTENSION].some((ending) => name.toLowerCase().endsWith(`.${ending}`));

/** The bytes of a file that was dropped or chosen, as the host takes them. */
export function base64Of(file: File, mostBytes: number, tooLarge: string): Promise<Result<string>> {
  return new Promise((resolve) => {
    const refuse = (message: string): void => resolve({ ok: false, problem: { code: 'usage', message } });
    if (file.size > mostBytes) return refuse(tooLarge);
    const reader = new FileReader();
    reader.onload = () => resolve({ ok: true, value: String(reader.result).split(',')[1] ?? '' });
    reader.onerror = () => refuse(`“${file.name}” could not be read.`);
    reader.readAsDataURL(file);
  });
}
