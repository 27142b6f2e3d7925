import { Combobox, ComboboxInput, ComboboxOption, ComboboxOptions, Field, Label, Switch } from '@headlessui/react';
import { type ReactElement, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { app, COUNTRIES, chosen } from '../kit';
import './headless-ui.css';

function Country(): ReactElement {
  const [country, setCountry] = useState<string | null>(null);
  const [query, setQuery] = useState('');
  const pick = (name: string | null): void => {
    setCountry(name);
    put('country', name);
  };
  return (
    <Field className="field">
      <Label>Country</Label>
      <Combobox value={country} onChange={pick} onClose={() => setQuery('')}>
        <ComboboxInput onChange={(event) => setQuery(event.target.value)} />
        <ComboboxOptions anchor="bottom" className="options">
          {COUNTRIES.filter((name) => name.toLowerCase().includes(query.toLowerCase())).map((name) => (
            <ComboboxOption key={name} value={name} className="option">
              {name}
            </ComboboxOption>
          ))}
        </ComboboxOptions>
      </Combobox>
    </Field>
  );
}

if (chosen({ switch: true })) put('reminders', false);
createRoot(app()).render(
  chosen({
    combobox: <Country />,
    switch: (
      <Field className="field">
        <Label>Send reminders</Label>
        <Switch className="switch" defaultChecked={false} onChange={(on) => put('reminders', on)}>
          <span className="knob" />
        </Switch>
      </Field>
    ),
  }),
);
