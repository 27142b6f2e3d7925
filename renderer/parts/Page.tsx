import { Heading, Text } from '@radix-ui/themes';
import { type ReactNode, useId } from 'react';

interface PageProps {
  title: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  /** Stays in view with the title, under it. */
  bar?: ReactNode;
  /** The body scrolls back to the top when this changes. */
  view?: string;
  children: ReactNode;
}

/** A screen: a header that stays in place above a body that scrolls. */
export function Page({ title, lead, actions, bar, view, children }: PageProps): ReactNode {
  return (
    <main className="page">
      <header className="page-header">
        <div className="page-title">
          <div className="grow">
            <Heading size="6" truncate>
              {title}
            </Heading>
            {lead && (
              <Text as="p" size="2" color="gray" mt="1" truncate>
                {lead}
              </Text>
            )}
          </div>
          {actions}
        </div>
        {bar}
      </header>
      <div className="page-body" key={view}>
        {children}
      </div>
    </main>
  );
}

interface SectionProps {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, lead, actions, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <div className="row">
        <div className="grow">
          <Heading as="h2" size="3" id={id}>
            {title}
          </Heading>
          {lead && (
            <Text as="p" size="2" color="gray" mt="1">
              {lead}
            </Text>
          )}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

interface EmptyStateProps {
  icon: ReactNode;
  title: string;
  text: string;
  children?: ReactNode;
}

export function EmptyState({ icon, title, text, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty">
      <div className="emblem">{icon}</div>
      <Heading as="h2" size="4">
        {title}
      </Heading>
      <Text as="p" size="2" color="gray" mb="2">
        {text}
      </Text>
      {children}
    </div>
  );
}
