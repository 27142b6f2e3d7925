import { type Options, TabulatorFull } from 'tabulator-tables';
import 'tabulator-tables/dist/css/tabulator.css';
import { type Customer, FIELDS, PAGE_SIZE, start, titleOf } from './kit';

function draw(place: HTMLElement, data: Customer[], options: Options = {}) {
  const columns = FIELDS.map((field) => ({ field, title: titleOf(field), width: 200 }));
  return new TabulatorFull(place, { data, columns, height: 480, placeholder: 'No customers', ...options });
}

start({
  plain: draw,
  paged: (place, rows) => draw(place, rows, { pagination: true, paginationSize: PAGE_SIZE }),
  grouped: (place, rows) =>
    draw(place, rows, {
      groupBy: ({ name }: Customer) => name.split(' ')[0],
      columns: FIELDS.map((field) => ({ field, title: titleOf(field), width: 200, bottomCalc: 'count' })),
    }),
});
