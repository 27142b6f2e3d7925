import { create } from 'nouislider';
import 'nouislider/dist/nouislider.css';
import { app, byId, chosen } from '../kit';

const { label, ...settings } = chosen({
  single: { label: 'Discount', start: [20], step: 5, range: { min: 0, max: 100 } },
  range: { label: 'Price', start: [100, 900], step: 50, range: { min: 0, max: 1000 }, connect: true, tooltips: true },
});
app(`<p style="margin-bottom: 48px">${label}</p><div id=field></div>`);
create(byId('field'), settings).on('update', (values) => put('amount', values.map(Number)));
