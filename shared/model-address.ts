import { parseAddress } from './address';

/** The base of an OpenAI-compatible API, from its address as people type or paste it. Throws a `usage` error. */
export function modelBase(typed: string): URL {
  const url = new URL(parseAddress(typed));
  url.pathname = url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '') || '/';
  if (url.pathname === '/' && !typed.includes('/chat/completions')) url.pathname = '/v1';
  url.hash = '';
  return url;
}

/** Empty is no address yet. A key in the query would be stored and shown in plain. */
export function isModelAddress(typed: string): boolean {
  try {
    return typed === '' || ![...modelBase(typed).searchParams.keys()].some((name) => /key|token|secret/i.test(name));
  } catch {
    return false;
  }
}
