import { type MouseEvent, type ReactElement, type ReactNode, useSyncExternalStore } from 'react';

/** A new object for every navigation, even to the same address, so that searching again asks the server again. */
let address = new URL(location.href);

function subscribe(onChange: () => void): () => void {
  addEventListener('popstate', onChange);
  return () => removeEventListener('popstate', onChange);
}

addEventListener('popstate', () => {
  address = new URL(location.href);
});

export function useAddress(): URL {
  return useSyncExternalStore(subscribe, () => address);
}

export function navigate(to: string): void {
  history.pushState(null, '', to);
  dispatchEvent(new PopStateEvent('popstate'));
}

/** `path`, with the form's filled-in fields as its query. */
export function searchAddress(path: string, form: HTMLFormElement): string {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) if (value) query.set(name, String(value));
  return query.size > 0 ? `${path}?${query}` : path;
}

export function Link({ to, current, children }: { to: string; current?: boolean; children: ReactNode }): ReactElement {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  };
  return (
    <a href={to} aria-current={current ? 'page' : undefined} onClick={follow}>
      {children}
    </a>
  );
}
