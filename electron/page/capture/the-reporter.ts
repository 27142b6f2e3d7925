import { Reporter } from './reporter';

/** One for the frame, shared by capture and by what explores on top of it. */
export const reporter = new Reporter();
