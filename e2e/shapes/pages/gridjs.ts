import { Grid } from 'gridjs';
import 'gridjs/dist/theme/mermaid.css';
import { type Customer, FIELDS, PAGE_SIZE, start, titleOf } from './kit';

function draw(place: HTMLElement, rows: Customer[], pagination: false | { limit: number } = false) {
  const data = rows.map((row) => FIELDS.map((field) => row[field]));
  new Grid({ columns: FIELDS.map(titleOf), data, sort: true, pagination }).render(place);
}

start({ plain: draw, paged: (place, rows) => draw(place, rows, { limit: PAGE_SIZE }) });
