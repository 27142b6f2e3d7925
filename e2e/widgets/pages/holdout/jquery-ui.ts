import $ from 'jquery';
import 'jquery-ui/dist/themes/base/jquery-ui.css';
import { app, chosen, findCountries } from '../kit';

// The library looks for a global jQuery as it loads.
Object.assign(window, { jQuery: $ });
require('jquery-ui/dist/jquery-ui.js');

chosen({
  date: () => {
    app('<p>Invoice date: <input id=field></p>');
    $('#field').datepicker({ defaultDate: new Date(2027, 2, 10) });
  },
  autocomplete: () => {
    app('<label for=field>Country</label> <input id=field>');
    $('#field').autocomplete({
      source: ({ term }: { term: string }, show: (names: string[]) => void) => findCountries(term).then(show),
      select: (_: unknown, { item }: { item: { value: string } }) => put('country', item.value),
    });
  },
})();
$('.hasDatepicker').on('change', () => put('date', $('#field').val()));
