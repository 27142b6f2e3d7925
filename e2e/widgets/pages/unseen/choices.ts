import Choices from 'choices.js';
import 'choices.js/public/assets/styles/choices.css';
import { app, byId, COUNTRIES, chosen, optionTags, TAGS } from '../kit';

app(
  chosen({
    single: `<label for=field>Country</label>
      <select id=field><option value="">Pick one</option>${optionTags(COUNTRIES)}</select>`,
    multi: `<label for=field>Tags</label><select id=field multiple>${optionTags(TAGS)}</select>`,
  }),
);
const field = byId('field') as HTMLSelectElement;
const choices = new Choices(field, { removeItemButton: field.multiple });
field.addEventListener('change', () => put('picked', choices.getValue(true)));
