import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import { app } from './kit';

app('<label for=arrival>Arrival</label> <input id=arrival>');
flatpickr('#arrival', {
  dateFormat: 'F j, Y',
  defaultDate: new Date(2027, 2, 10),
  onChange: (_, shown) => put('arrival', shown),
});
