/** The pieces that the parts of a flow's schema share. */
import { z } from 'zod';
import { LIMITS } from './limits';
import { NAME_PATTERN, NAME_RULE } from './names';

export const Name = z.string().regex(NAME_PATTERN, NAME_RULE);
export const Template = z.string().max(LIMITS.valueChars);
export const Text = z.string().max(2000);
