import { createRoot } from 'react-dom/client';
import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import { app, COUNTRIES, chosen, findCountries, options, TAGS } from './kit';

const keep = (item: { value: string } | null): void => put('country', item?.value);

createRoot(app()).render(
  chosen({
    single: (
      <>
        <div>Country</div>
        <Select options={options(COUNTRIES)} onChange={keep} />
      </>
    ),
    labelled: (
      <>
        <label htmlFor="country">Country</label>
        <Select inputId="country" options={options(COUNTRIES)} onChange={keep} />
      </>
    ),
    multi: (
      <Select
        isMulti
        aria-label="Tags"
        options={options(TAGS)}
        onChange={(items) =>
          put(
            'tags',
            items.map(({ value }) => value),
          )
        }
      />
    ),
    async: (
      <AsyncSelect
        placeholder="Find a country"
        loadOptions={async (word) => options(await findCountries(word))}
        onChange={keep}
      />
    ),
  }),
);
