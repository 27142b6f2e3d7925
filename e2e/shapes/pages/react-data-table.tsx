import DataTable from 'react-data-table-component';
import { createRoot } from 'react-dom/client';
import { type Customer, FIELDS, start, titleOf } from './kit';

const columns = FIELDS.map((field) => ({
  name: titleOf(field),
  selector: (row: Customer) => row[field],
  sortable: true,
}));

start({
  plain: (place, rows) => createRoot(place).render(<DataTable columns={columns} data={rows} selectableRows />),
  paged: (place, rows) => createRoot(place).render(<DataTable columns={columns} data={rows} pagination />),
});
