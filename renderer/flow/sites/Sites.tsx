import { Button, Text, TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { originOf, parseAddress } from '../../../shared/address';
import type { Flow } from '../../../shared/flow';
import { problemText, toResult } from '../../../shared/problem';
import { Section } from '../../parts/Page';
import { useEditor } from '../editor';
import { allowSite, isSiteNeeded, removeSite, siteName } from '../edits/sites';

function AddSite(): ReactNode {
  const editor = useEditor();
  const [typed, setTyped] = useState('');
  const [fault, setFault] = useState<string>();
  async function add(): Promise<void> {
    const site = await toResult(() => originOf(parseAddress(typed)));
    const refusal = site.ok ? await editor.faultOf(allowSite(site.value)) : problemText(site.problem);
    setFault(refusal);
    if (!refusal) setTyped('');
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void add();
      }}
    >
      <div className="row">
        <TextField.Root
          className="grow"
          aria-label="Another site"
          placeholder="Another site, such as example.com"
          aria-invalid={fault !== undefined}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" variant="surface" color="gray" disabled={!typed.trim()}>
          Allow
        </Button>
      </div>
      {fault && (
        <Text as="p" size="1" color="red" mt="1" role="alert">
          {fault}
        </Text>
      )}
    </form>
  );
}

export function Sites({ flow }: { flow: Flow }): ReactNode {
  const editor = useEditor();
  return (
    <Section title="Sites it may visit" lead="A run stops before it goes to any other site.">
      <div className="panel padded stack">
        <ul className="stack" aria-label="Sites it may visit">
          {flow.sites.map((site) => (
            <li key={site} className="row">
              <Text size="2" className="grow clip" title={site}>
                {siteName(site)}
              </Text>
              {isSiteNeeded(flow, site) ? (
                <Text size="1" color="gray">
                  Needed by its steps
                </Text>
              ) : (
                <Button
                  size="1"
                  variant="ghost"
                  color="gray"
                  aria-label={`Remove ${siteName(site)}`}
                  onClick={() => editor.change(removeSite(site))}
                >
                  Remove
                </Button>
              )}
            </li>
          ))}
        </ul>
        <AddSite />
      </div>
    </Section>
  );
}
