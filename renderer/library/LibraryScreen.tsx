import { Button, TextField } from '@radix-ui/themes';
import { LibraryBig, Search, Upload } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { FlowSummary } from '../../shared/views';
import { useGuide } from '../guide/store';
import { Welcome } from '../guide/Welcome';
import { importFlow } from '../importing/store';
import { EmptyState, Page } from '../parts/Page';
import { useSettings } from '../settings/store';
import { go } from '../shell/navigation';
import { FlowRow } from './FlowRow';
import { matchesSearch, useLibrary } from './store';

/** Drawing a thousand rows takes seconds. Search still looks at every flow. */
const PAGE_SIZE = 30;
const Row = memo(FlowRow);

/** Rows keep the order they had when the screen opened, so that none moves from under the pointer. New ones go on top. */
function useSteadyOrder(flows: FlowSummary[]): FlowSummary[] {
  const [places] = useState(() => new Map(flows.map((flow, index) => [flow.id, index])));
  return flows.toSorted((a, b) => (places.get(a.id) ?? -1) - (places.get(b.id) ?? -1));
}

export function LibraryScreen(): ReactNode {
  const { flows, search } = useLibrary();
  const found = useSteadyOrder(flows).filter((flow) => matchesSearch(flow, search));
  const [shown, setShown] = useState(PAGE_SIZE);
  const guideDone = useSettings((state) => state.settings.guideDone);
  const reopened = useGuide((state) => state.welcome);
  if (!guideDone && (reopened || flows.length === 0)) return <Welcome />;

  const actions = (
    <>
      {flows.length > 0 && (
        <TextField.Root
          type="search"
          className="search"
          aria-label="Search flows"
          placeholder="Search"
          value={search}
          onChange={(event) => useLibrary.setState({ search: event.target.value })}
        >
          <TextField.Slot>
            <Search />
          </TextField.Slot>
        </TextField.Root>
      )}
      <Button variant="soft" color="gray" onClick={importFlow}>
        <Upload />
        Import
      </Button>
    </>
  );
  return (
    <Page title="Library" lead="Publish a flow, and AI apps can run it." actions={actions}>
      {flows.length === 0 && (
        <EmptyState
          icon={<LibraryBig />}
          title="Your flows will be here"
          text="A flow is a task that you show once in a browser, such as looking up an order. ShowOnce repeats it with new values."
        >
          <Button size="3" onClick={() => go({ screen: 'record' })}>
            Record your first flow
          </Button>
        </EmptyState>
      )}
      {flows.length > 0 && found.length === 0 && (
        <EmptyState
          icon={<Search />}
          title="No flow matches"
          text="Search looks at titles, tool names, descriptions and sites."
        >
          <Button variant="soft" onClick={() => useLibrary.setState({ search: '' })}>
            Show all flows
          </Button>
        </EmptyState>
      )}
      {found.length > 0 && (
        <ul className="panel rows" aria-label="Flows">
          {found.slice(0, shown).map((flow) => (
            <Row key={flow.id} flow={flow} />
          ))}
        </ul>
      )}
      {found.length > shown && (
        <Button variant="soft" color="gray" onClick={() => setShown(shown * 2)}>
          Show more flows ({(found.length - shown).toLocaleString()} left)
        </Button>
      )}
    </Page>
  );
}
