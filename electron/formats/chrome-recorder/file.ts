/** The JSON that Chrome's Recorder exports. Keys that ShowOnce has no use for are passed over. */
import { z } from 'zod';
import { LIMITS } from '../../../shared/limits';
import { AppError } from '../../../shared/problem';
import { describeIssue } from '../flow-file';

/** Most of a recording's steps are keys going up and down, which become no steps of the flow. */
const MOST_STEPS = LIMITS.steps * 10;
const Chain = z.preprocess((chain) => (typeof chain === 'string' ? [chain] : chain), z.array(z.string()));

const FileStep = z.object({
  type: z.string(),
  selectors: z.array(Chain).default([]),
  /** `main`, or the address of a pop-up or of another site's frame. */
  target: z
    .string()
    .default('main')
    .transform((target) => (URL.canParse(target) ? target : 'main')),
  frame: z
    .array(z.int().min(0))
    .max(LIMITS.frameDepth - 1)
    .default([]),
  assertedEvents: z
    .array(z.object({ type: z.string(), url: z.string().optional(), title: z.string().optional() }))
    .default([]),
  url: z.string().max(LIMITS.addressChars).optional(),
  value: z.string().max(LIMITS.valueChars).optional(),
  key: z.string().max(30).optional(),
  button: z.string().optional(),
  name: z.string().optional(),
  operator: z.string().optional(),
  visible: z.boolean().optional(),
  attributes: z.unknown().optional(),
  properties: z.unknown().optional(),
  count: z.number().optional(),
  timeout: z.number().optional(),
  offsetX: z.number().optional(),
  offsetY: z.number().optional(),
  x: z.number().optional(),
  y: z.number().optional(),
  width: z.number().optional(),
  height: z.number().optional(),
});
export type FileStep = z.infer<typeof FileStep>;

const Recording = z.object({
  title: z.string().default(''),
  timeout: z.number().optional(),
  steps: z.array(FileStep),
});
export type Recording = z.infer<typeof Recording>;

export function isRecording(data: unknown): boolean {
  const { format, steps } = (data ?? {}) as Record<string, unknown>;
  return format === undefined && Array.isArray(steps) && steps.some((step) => typeof step?.type === 'string');
}

export function recordingIn(data: unknown): Recording {
  const advice = 'Nothing was imported. Export the recording from Chrome again, as JSON.';
  if ((data as Recording).steps.length > MOST_STEPS)
    throw new AppError('damaged', `The recording has more than ${MOST_STEPS} steps, the most that can be imported.`);
  const parsed = Recording.safeParse(data);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 3).map(describeIssue).join(' ');
  throw new AppError('damaged', `The recording is damaged. ${faults}`, { advice });
}
