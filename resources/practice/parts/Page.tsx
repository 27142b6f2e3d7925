import { type ReactElement, type ReactNode, useEffect } from 'react';

interface PageProps {
  title: string;
  lead?: ReactNode;
  loading?: boolean;
  children?: ReactNode;
}

export function Page({ title, lead, loading = false, children }: PageProps): ReactElement {
  useEffect(() => {
    document.title = `${title} · Practice back office`;
  }, [title]);
  return (
    <main aria-busy={loading}>
      <h1>{title}</h1>
      {lead && <p className="lead">{lead}</p>}
      {children}
    </main>
  );
}
