import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from 'react';
import { navigate, searchAddress, useAddress } from '../router';

/** Keeps its fields in the address, so that Back, a reload and a link all bring the search back. */
export function SearchForm({ children }: { children: ReactNode }): ReactElement {
  const address = useAddress();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    for (const field of form.current?.querySelectorAll<HTMLInputElement | HTMLSelectElement>('input, select') ?? []) {
      if (field.type === 'checkbox' && 'checked' in field) field.checked = address.searchParams.has(field.name);
      else field.value = address.searchParams.get(field.name) ?? '';
    }
  }, [address]);
  return (
    <form
      ref={form}
      className="search"
      onSubmit={(event) => {
        event.preventDefault();
        navigate(searchAddress(address.pathname, event.currentTarget));
      }}
    >
      {children}
      <button type="submit" className="primary">
        Search
      </button>
    </form>
  );
}
