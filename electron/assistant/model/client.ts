/** Asks a model for one action. @english-only */
import { z } from 'zod';
import { AppError } from '../../../shared/problem';
import { type Endpoint, request } from './endpoint';
import { notAnEndpoint } from './faults';
import { type Choice, Completion, choiceIn } from './reply';

export interface Tool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface Prompt {
  rules: string;
  text: string;
  /** A `data:` address. */
  picture?: string;
  tools: readonly Tool[];
}

const Models = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

export async function listModels(endpoint: Endpoint): Promise<string[]> {
  const models = Models.safeParse(await request(endpoint, 'models')).data;
  if (!models) throw notAnEndpoint(endpoint.base.host);
  return (models.data ?? []).map(({ id }) => id).sort();
}

function inWords(tools: readonly Tool[]): string {
  return [
    'If you cannot call functions, reply with one JSON object and nothing else: {"action": "NAME", "arguments": {…}}. The actions:',
    ...tools.map(
      ({ name, description, parameters }) => `${name}: ${description} Arguments: ${JSON.stringify(parameters)}`,
    ),
  ].join('\n');
}

/** It learns what its server does not take, and leaves that out from then on. */
export class ModelClient {
  private sendsTools = true;
  private sendsTemperature = true;
  /** The actions go into the prompt too, for a server that refuses functions or drops them without a word. */
  private spellsOut = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly model: string,
  ) {}

  async choose(prompt: Prompt, signal?: AbortSignal): Promise<Choice> {
    let data: unknown;
    try {
      data = await request(this.endpoint, 'chat/completions', this.bodyFor(prompt), signal);
    } catch (error) {
      if (this.adaptTo(error)) return this.choose(prompt, signal);
      throw error;
    }
    const completion = Completion.safeParse(data).data;
    if (!completion) throw notAnEndpoint(this.endpoint.base.host);
    const choice = choiceIn(completion);
    if ('fault' in choice ? choice.fault === 'no_action' : !choice.isFunctionCall) this.spellsOut = true;
    return choice;
  }

  private bodyFor({ rules, text, picture, tools }: Prompt): unknown {
    const parts = [
      { type: 'text', text },
      { type: 'image_url', image_url: { url: picture } },
    ];
    return {
      model: this.model,
      stream: false,
      messages: [
        { role: 'system', content: this.spellsOut ? `${rules}\n\n${inWords(tools)}` : rules },
        { role: 'user', content: picture ? parts : text },
      ],
      ...(this.sendsTemperature && { temperature: 0 }),
      ...(this.sendsTools && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    };
  }

  private adaptTo(error: unknown): boolean {
    const { status = 0, details = '' } = error instanceof AppError ? error.problem : {};
    if (![400, 404, 422, 500, 501].includes(status)) return false;
    if (this.sendsTemperature && /temperature/i.test(details)) this.sendsTemperature = false;
    else if (this.sendsTools && /tool|function/i.test(details)) [this.sendsTools, this.spellsOut] = [false, true];
    else return false;
    return true;
  }
}
