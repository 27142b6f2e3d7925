import type { Result } from '../problem';
import { None, returns } from './operation';

export const openedFileOperations = {
  /** The flow files that were opened with the app since the window last asked. */
  takeOpenedFiles: returns<Result<{ name: string; base64: string }>[]>()(None),
};
