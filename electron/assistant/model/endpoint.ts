/** HTTP to an OpenAI-compatible server, within limits of time and size. */
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { AppError } from '../../../shared/problem';
import { redactorFor } from '../../redact';
import { notAnEndpoint, notReached, refusal, timedOut } from './faults';

const MAX_REPLY_BYTES = 8_000_000;
const MAX_SAID_CHARS = 600;
const RETRIES = 2;
const LONGEST_WAIT_MS = 20_000;

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface Endpoint {
  base: URL;
  key?: string;
  seconds: number;
  fetch: Fetch;
}

/** Some gateways send a failure with status 200. */
const Failure = z.object({ error: z.union([z.string().min(1), z.looseObject({ code: z.unknown().optional() })]) });

async function readText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const reader = body?.getReader();
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    bytes += part.value.length;
    if (bytes > MAX_REPLY_BYTES) {
      await reader?.cancel();
      throw new AppError('site_error', `The model’s reply is larger than ${MAX_REPLY_BYTES / 1e6} MB.`);
    }
    chunks.push(part.value);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function once(endpoint: Endpoint, path: string, body: unknown, signal?: AbortSignal): Promise<unknown> {
  const { base, key, seconds } = endpoint;
  const url = new URL(base);
  url.pathname = `${base.pathname.replace(/\/$/, '')}/${path}`;
  const limit = AbortSignal.timeout(seconds * 1000);
  let response: Response | undefined;
  let text: string;
  try {
    response = await endpoint.fetch(url.href, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: body ? JSON.stringify(body) : undefined,
      // A redirect would take the page's text, and perhaps the key, to a server that the user did not choose.
      redirect: 'error',
      credentials: 'omit',
      signal: signal ? AbortSignal.any([signal, limit]) : limit,
    });
    text = await readText(response);
  } catch (error) {
    signal?.throwIfAborted();
    if (limit.aborted) throw timedOut(seconds);
    if (error instanceof AppError) throw error;
    if (!response) throw notReached(url, error);
    throw new AppError('site_down', 'The connection broke off in the middle of the model’s reply.', {
      advice: 'Try again.',
    });
  }
  const data = parsed(text);
  const error = Failure.safeParse(data).data?.error;
  if (response.ok && data !== undefined && !error) return data;
  const said = redactorFor(key ? [key] : [])(text).slice(0, MAX_SAID_CHARS);
  if (response.ok && !error) throw notAnEndpoint(url.host, said);
  const status = response.ok ? Number(typeof error === 'object' && error.code) || 400 : response.status;
  throw refusal(url.host, status, said, response.headers.get('retry-after') ?? undefined);
}

/** Without a body it is a GET. A rate limit or a server's fault is waited out twice, if that is quick. */
export async function request(
  endpoint: Endpoint,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<unknown> {
  for (let retry = 0; ; retry++) {
    try {
      return await once(endpoint, path, body, signal);
    } catch (error) {
      const wait = error instanceof AppError && error.problem.status ? error.problem.retryAfterMs : undefined;
      if (wait === undefined || wait > LONGEST_WAIT_MS || retry === RETRIES) throw error;
      await sleep(wait || 1000 * 2 ** retry, undefined, { signal });
    }
  }
}
