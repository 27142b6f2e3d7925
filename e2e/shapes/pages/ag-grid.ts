import { AllCommunityModule, createGrid, type GridOptions, ModuleRegistry } from 'ag-grid-community';
import { type Customer, FIELDS, PAGE_SIZE, start, titleOf, WIDE_FIELDS, widened } from './kit';

ModuleRegistry.registerModules([AllCommunityModule]);

function draw(place: HTMLElement, rowData: unknown[], options: GridOptions = {}) {
  place.style.height = '520px';
  return createGrid(place, { rowData, columnDefs: FIELDS.map((field) => ({ field })), ...options });
}

start({
  plain: draw,
  paged: (place, rows) =>
    draw(place, rows, { pagination: true, paginationPageSize: PAGE_SIZE, paginationPageSizeSelector: false }),
  pinned: (place, rows) =>
    draw(place, rows, {
      columnDefs: [
        { field: 'name', pinned: 'left' },
        { field: 'city', filter: true, floatingFilter: true },
        { field: 'code' },
        { field: 'status', pinned: 'right' },
      ],
      rowSelection: { mode: 'multiRow' },
      pinnedBottomRowData: [{ name: 'Total', code: String(rows.length) }],
    }),
  // Sorting moves the rows on the screen and leaves them where they were in the markup.
  sorted(place, rows: Customer[]) {
    draw(place, rows.toReversed(), {
      animateRows: false,
      onFirstDataRendered: ({ api }) => api.applyColumnState({ state: [{ colId: 'code', sort: 'asc' }] }),
    });
  },
  grouped: (place, rows) =>
    draw(place, rows, {
      columnDefs: [
        { field: 'name' },
        { headerName: 'Account', children: [{ field: 'city' }, { field: 'code' }] },
        { field: 'status' },
      ],
    }),
  wide: (place, rows) =>
    draw(place, rows.map(widened), { columnDefs: WIDE_FIELDS.map((field) => ({ field, headerName: titleOf(field) })) }),
});
