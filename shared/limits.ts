/** Every size that ShowOnce refuses beyond. docs/flow-format.md lists them for users. */
export const LIMITS = {
  flowFileBytes: 10_000_000,
  steps: 1000,
  inputs: 100,
  columns: 200,
  choices: 100,
  frameDepth: 10,
  valueChars: 100_000,
  addressChars: 8000,
  titleChars: 200,
  descriptionChars: 2000,
  rows: 10_000,
  resultChars: 20_000_000,
  inlineFileBytes: 200_000,
} as const;
