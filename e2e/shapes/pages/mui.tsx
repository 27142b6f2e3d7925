import { Card, CardContent, Chip, Grid, List, ListItem, ListItemText, Typography } from '@mui/material';
import { DataGrid, type DataGridProps } from '@mui/x-data-grid';
import { createRoot } from 'react-dom/client';
import { type Customer, FIELDS, PAGE_SIZE, start, titleOf, WIDE_FIELDS, widened } from './kit';

function grid(place: HTMLElement, rows: object[], fields: readonly string[], props: Partial<DataGridProps> = {}) {
  place.style.height = '520px';
  createRoot(place).render(
    <DataGrid
      rows={rows.map((row, id) => ({ ...row, id }))}
      columns={fields.map((field) => ({ field, headerName: titleOf(field), width: 190 }))}
      {...props}
    />,
  );
}

function CustomerCard({ name, city, code, status }: Customer) {
  return (
    <Grid size={4}>
      <Card>
        <CardContent>
          <Typography variant="h6">{name}</Typography>
          <Typography color="text.secondary">{city}</Typography>
          {status && <Chip label={status} />}
          <Typography variant="caption" component="div">
            {code}
          </Typography>
        </CardContent>
      </Card>
    </Grid>
  );
}

start({
  plain: (place, rows) => grid(place, rows, FIELDS, { checkboxSelection: true }),
  paged: (place, rows) =>
    grid(place, rows, FIELDS, {
      pageSizeOptions: [PAGE_SIZE],
      initialState: { pagination: { paginationModel: { pageSize: PAGE_SIZE } } },
    }),
  wide: (place, rows) => grid(place, rows.map(widened), WIDE_FIELDS),
  cards: (place, rows) =>
    createRoot(place).render(
      <Grid container spacing={2}>
        {rows.map((row) => (
          <CustomerCard key={row.code} {...row} />
        ))}
      </Grid>,
    ),
  list: (place, rows) =>
    createRoot(place).render(
      <List>
        {rows.map(({ name, city, code }) => (
          <ListItem key={code} divider>
            <ListItemText primary={name} secondary={city} />
          </ListItem>
        ))}
      </List>,
    ),
});
