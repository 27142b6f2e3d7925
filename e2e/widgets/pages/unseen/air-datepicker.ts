import AirDatepicker from 'air-datepicker';
import 'air-datepicker/air-datepicker.css';
import english from 'air-datepicker/locale/en';
import { app, chosen } from '../kit';

const { markup, autoClose } = chosen({
  popup: { markup: '<label for=field>Delivery date</label> <input id=field readonly>', autoClose: true },
  inline: { markup: '<h2>Visit day</h2><div id=field></div>', autoClose: false },
});
app(markup);
new AirDatepicker('#field', {
  locale: english,
  startDate: new Date(2027, 2, 10),
  autoClose,
  onSelect: ({ formattedDate }) => put('date', formattedDate),
});
