import DataTable, { type Config } from 'datatables.net-dt';
import 'datatables.net-dt/css/dataTables.dataTables.css';
import { type Customer, FIELDS, PAGE_SIZE, start, titleOf } from './kit';

function draw(place: HTMLElement, data: Customer[], options: Config = {}) {
  place.innerHTML = '<table class=display></table>';
  const columns = FIELDS.map((field) => ({ data: field, title: titleOf(field), render: DataTable.render.text() }));
  return new DataTable(place.firstElementChild as HTMLElement, {
    data,
    columns,
    order: [[2, 'asc']],
    paging: false,
    ...options,
  });
}

start({
  plain: draw,
  paged: (place, rows) => draw(place, rows, { paging: true, pageLength: PAGE_SIZE }),
  scrolling: (place, rows) => draw(place, rows, { scrollY: '200px', scrollX: true }),
});
