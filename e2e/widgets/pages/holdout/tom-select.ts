import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.default.css';
import { app, COUNTRIES, chosen, optionTags, TAGS } from '../kit';

app(
  chosen({
    single: `<label for=field>Country</label><select id=field><option value="">Choose</option>${optionTags(COUNTRIES)}</select>`,
    multi: `<div>Tags</div><select id=field multiple>${optionTags(TAGS)}</select>`,
  }),
);
new TomSelect('#field', { onChange: (value: string | string[]) => put('picked', value) });
