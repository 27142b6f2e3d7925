import { Button, TextArea, TextField } from '@radix-ui/themes';
import { Eye, Globe, Hand, Repeat, Sparkles } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Problem } from '../../shared/problem';
import { call } from '../host';
import { ChoiceField } from '../parts/Choice';
import { Field } from '../parts/Field';
import { Details, ProblemNote } from '../parts/Notes';
import { Page, Section } from '../parts/Page';
import { Tips } from '../parts/Tips';
import { accountWords } from '../record/AccountChoice';
import { accountsAt } from '../record/store';
import { followSignIns, useSignIns } from '../sign-ins/store';
import { LiveTask } from './LiveTask';
import { ModelSettings } from './ModelSettings';
import { useDescribe, useHasModel } from './store';
import './assistant.css';

const TIPS = [
  { Icon: Eye, title: 'Watch it work', text: 'You can stop it, or take over in the browser, at any time.' },
  { Icon: Hand, title: 'It asks first', text: 'Before it changes something, and before it opens another site.' },
  { Icon: Repeat, title: 'The model is needed once', text: 'You get an ordinary flow, to test and publish yourself.' },
];

function TaskForm(): ReactNode {
  const { task, address } = useDescribe();
  const signIns = useSignIns((state) => state.signIns);
  useEffect(followSignIns, []);
  const [chosen, setChosen] = useState<string | null>();
  const [password, setPassword] = useState('');
  const [problem, setProblem] = useState<Problem>();
  const accounts = [...accountsAt(address, signIns), null];
  const place = Math.max(0, chosen === undefined ? 0 : accounts.indexOf(chosen));

  async function start(): Promise<void> {
    const result = await call('describeTask', { task, url: address, account: accounts[place] ?? undefined, password });
    setProblem(result.ok ? undefined : result.problem);
  }
  return (
    <form
      className="panel padded stack"
      onChange={() => setProblem(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        void start();
      }}
    >
      <Field
        label="What should be done?"
        hint="Give real values to try it with, and say what you want back. Leave passwords out."
      >
        {(control) => (
          <TextArea
            {...control}
            size="3"
            rows={3}
            placeholder="Search the orders for the customer Acme, and return the list."
            value={task}
            onChange={(event) => useDescribe.setState({ task: event.target.value })}
          />
        )}
      </Field>
      <Field label="Where does the task start?" hint="The address of a site, with or without https://">
        {(control) => (
          <TextField.Root
            {...control}
            size="3"
            placeholder="example.com/orders"
            value={address}
            onChange={(event) => useDescribe.setState({ address: event.target.value })}
          >
            <TextField.Slot>
              <Globe />
            </TextField.Slot>
          </TextField.Root>
        )}
      </Field>
      {accounts.length > 1 && (
        <ChoiceField
          label="How should the browser start?"
          hint="Signed in, the model sees what that account sees."
          options={accounts.map((name, index) => [String(index), accountWords(name)] as const)}
          value={String(place)}
          onChange={(index) => setChosen(accounts[Number(index)])}
        />
      )}
      <Details label="The task needs a password">
        <Field
          label="Password"
          hint="ShowOnce types it, on this site only, and keeps it under Sign-ins. The model never sees it. Put the user name in the task."
        >
          {(control) => (
            <TextField.Root
              {...control}
              type="password"
              value={password}
              onChange={(event) => setPassword(event.target.value)}
            />
          )}
        </Field>
      </Details>
      {problem && <ProblemNote problem={problem} />}
      <div>
        <Button size="3" type="submit">
          <Sparkles />
          Start the task
        </Button>
      </div>
    </form>
  );
}

function NewTask(): ReactNode {
  const hasModel = useHasModel();
  // It stays once the last field is filled in, so that the model can still be tested.
  const [needsSetUp] = useState(!hasModel);
  return (
    <Page title="Describe a task" lead="Say it in words. A model does it once in a browser, and you get a flow.">
      {needsSetUp && (
        <Section title="First, choose a model" lead="You can change this later in Settings.">
          <ModelSettings />
        </Section>
      )}
      {hasModel && <TaskForm />}
      <Tips as="ul" tips={TIPS} />
    </Page>
  );
}

export function DescribeScreen(): ReactNode {
  const view = useDescribe((state) => state.view);
  return view ? <LiveTask view={view} /> : <NewTask />;
}
