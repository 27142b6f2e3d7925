import { useEffect, useState } from 'react';
import { navigate, useAddress } from './router';

export interface Answer<T> {
  value?: T;
  problems: string[];
}

/** A GET, or a POST when there is a body. */
export async function ask<T>(path: string, body?: object): Promise<Answer<T>> {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  try {
    const response = await fetch(`/api${path}`, body ? post : {});
    if (response.status === 401) navigate('/sign-in');
    const answer: unknown = await response.json();
    return response.ok ? { value: answer as T, problems: [] } : (answer as Answer<T>);
  } catch {
    return { problems: ['The practice site is not answering. Is ShowOnce still open?'] };
  }
}

/** The data for the current address. The last answer stays until the next one arrives. */
export function usePageData<T>(): Answer<T> & { loading: boolean } {
  const address = useAddress();
  const [last, setLast] = useState<Answer<T> & { address?: URL }>({ problems: [] });
  useEffect(() => {
    let wanted = true;
    void ask<T>(address.pathname + address.search).then((answer) => wanted && setLast({ ...answer, address }));
    return () => {
      wanted = false;
    };
  }, [address]);
  return { value: last.value, problems: last.problems, loading: last.address !== address };
}

/** Sends a form, and keeps what the server objects to. */
export function useSubmit<T>(
  path: string,
  onDone: (value: T) => void,
): { submit(body: object): Promise<void>; sending: boolean; problems: string[] } {
  const [sending, setSending] = useState(false);
  const [problems, setProblems] = useState<string[]>([]);
  const submit = async (body: object): Promise<void> => {
    setSending(true);
    setProblems([]);
    const answer = await ask<T>(path, body);
    setSending(false);
    setProblems(answer.problems);
    if (answer.value !== undefined) onDone(answer.value);
  };
  return { submit, sending, problems };
}
