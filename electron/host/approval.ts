/** Asking the person before a run's first change. */
import { ASK_MINUTES, type ShownValue } from '../../shared/asks';
import { valueText } from '../../shared/inputs';
import { nameToWords } from '../../shared/names';
import { AppError } from '../../shared/problem';
import type { Run, RunSummary } from '../../shared/run';
import type { Consent, Proposal, Read } from '../replay/gate';
import type { Asks } from './asks';
import type { Remedy } from './attempts';

const REFUSALS = {
  approval: {
    refused: [
      'The user declined this change, so nothing was changed.',
      'Do not try again unless the user asks for it.',
    ],
    expired: [
      `Nobody approved this change within ${ASK_MINUTES} minutes, so nothing was changed.`,
      'Try again when the user is there to approve it.',
    ],
  },
  test: {
    refused: ['The test stopped before making its change. Nothing was changed.'],
    expired: [`The test waited ${ASK_MINUTES} minutes before its change, then stopped. Nothing was changed.`],
  },
} as const;

export function givenValues({ inputs, inputLabels }: RunSummary): ShownValue[] {
  return Object.entries(inputs).map(([name, value]) => ({
    label: inputLabels[name] || nameToWords(name),
    text: Array.isArray(value)
      ? value.join('\n')
      : typeof value === 'boolean'
        ? value
          ? 'Yes'
          : 'No'
        : valueText(value),
  }));
}

export class Approval implements Consent {
  /** What had been read when the person agreed. */
  private agreedTo?: Read;
  private awaited?: Promise<void>;

  constructor(
    private readonly asks: Asks,
    private readonly run: Run,
    private readonly signal: AbortSignal,
  ) {}

  get isGiven(): boolean {
    return this.agreedTo !== undefined;
  }

  covers(read: Read): boolean {
    const isSame = ([name, text]: [string, string]): boolean => !Object.hasOwn(read, name) || read[name] === text;
    return this.agreedTo !== undefined && Object.entries(this.agreedTo).every(isSame);
  }

  async ask({ step, read, shown, picture }: Proposal): Promise<void> {
    const { run, signal, isGiven: isAgain } = this;
    const kind = run.caller.kind === 'test' ? 'test' : 'approval';
    const onPage = Object.entries(shown).map(([name, text]) => ({ label: `${nameToWords(name)} (on the page)`, text }));
    const change = { step, values: [...givenValues(run), ...onPage], picture: picture?.toString('base64'), isAgain };
    this.agreedTo = undefined;
    const answer = await this.asks.ask(run, { kind, ...change }, { signal });
    if (answer !== 'approve') {
      const [message, advice] = REFUSALS[kind][answer === 'expired' ? 'expired' : 'refused'];
      throw new AppError('stopped', message, { advice });
    }
    this.agreedTo = read;
  }

  startAgainAfter(agreed: Promise<void>): void {
    this.awaited = agreed;
  }

  /** For an attempt that gave up its page to wait. */
  static readonly remedy: Remedy = async ({ request: { consent } }) => {
    if (!(consent instanceof Approval) || !consent.awaited) return undefined;
    const { awaited } = consent;
    consent.awaited = undefined;
    await awaited;
    return {};
  };
}
