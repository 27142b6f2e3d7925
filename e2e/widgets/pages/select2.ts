import $ from 'jquery';
import select2 from 'select2';
import 'select2/dist/css/select2.css';
import { app, COUNTRIES, chosen, optionTags, TAGS } from './kit';

select2(window, $);
app(
  chosen({
    single: `<label for=country>Country</label><select id=country><option></option>${optionTags(COUNTRIES)}</select>`,
    multi: `<p>Tags</p><select id=tags multiple>${optionTags(TAGS)}</select>`,
  }),
);
const field = $('select');
field.select2({ width: '100%', placeholder: 'Choose' }).on('change', () => put(field.prop('id'), field.val()));
