import Pikaday from 'pikaday';
import 'pikaday/css/pikaday.css';
import { app, byId, chosen } from '../kit';

const { markup, bound } = chosen({
  popup: { markup: '<label for=field>Delivery date</label> <input id=field>', bound: true },
  inline: { markup: '<h2>Visit day</h2><input id=field type=hidden>', bound: false },
});
app(markup);
new Pikaday({
  field: byId('field'),
  bound,
  defaultDate: new Date(2027, 2, 10),
  onSelect: (date: Date) => put('date', date.toDateString()),
});
