import { AutoComplete } from 'primereact/autocomplete';
import { MultiSelect } from 'primereact/multiselect';
import 'primereact/resources/themes/saga-blue/theme.css';
import { type ReactElement, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { app, chosen, findCountries, options, TAGS } from '../kit';

function Tags(): ReactElement {
  const [tags, setTags] = useState<string[]>([]);
  return (
    <>
      <label htmlFor="field">Tags</label>{' '}
      <MultiSelect
        inputId="field"
        placeholder="Select tags"
        style={{ width: 320 }}
        options={options(TAGS)}
        value={tags}
        onChange={({ value }) => {
          setTags(value);
          put('picked', value);
        }}
      />
    </>
  );
}

function Country(): ReactElement {
  const [country, setCountry] = useState('');
  const [found, setFound] = useState<string[]>([]);
  return (
    <>
      <label htmlFor="field">Country</label>{' '}
      <AutoComplete
        inputId="field"
        value={country}
        suggestions={found}
        completeMethod={async ({ query }) => setFound(await findCountries(query))}
        onChange={({ value }) => setCountry(value)}
        onSelect={({ value }) => put('picked', value)}
      />
    </>
  );
}

createRoot(app()).render(chosen({ multi: <Tags />, autocomplete: <Country /> }));
