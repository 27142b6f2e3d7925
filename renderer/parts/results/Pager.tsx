import { Button, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';

export function Pager(props: { page: number; pages: number; text: string; onPage(page: number): void }): ReactNode {
  const { page, pages, text, onPage } = props;
  if (pages < 2) return null;
  return (
    <div className="row">
      <Text size="2" color="gray" className="grow">
        {text}
      </Text>
      <Button size="1" variant="soft" color="gray" disabled={page === 0} onClick={() => onPage(page - 1)}>
        Previous
      </Button>
      <Button size="1" variant="soft" color="gray" disabled={page === pages - 1} onClick={() => onPage(page + 1)}>
        Next
      </Button>
    </div>
  );
}
