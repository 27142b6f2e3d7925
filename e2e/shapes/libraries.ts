import { type Customer, widened } from './pages/kit';

const all = (row: Customer): object => row;

/** By `library/widget`, what a caller must get for a row. */
export const LIBRARIES: Record<string, (row: Customer) => object> = {
  'ag-grid/plain': all,
  'ag-grid/pinned': all,
  'ag-grid/sorted': all,
  'ag-grid/grouped': ({ name, city, code, status }) => ({ name, account_city: city, account_code: code, status }),
  'ag-grid/wide': widened,
  'datatables/plain': all,
  'datatables/scrolling': all,
  'mui/plain': all,
  'mui/wide': widened,
  'mui/cards': ({ name, city, code, status }) => ({ title: name, subtitle: city, label: status, code }),
  'mui/list': ({ name, city }) => ({ title: name, subtitle: city }),
  'antd/plain': all,
  'antd/scrolling': all,
  'antd/virtual': all,
  'antd/list': ({ name, city }) => ({ title: name, description: city }),
  'antd/details': all,
  'antd/bordered': all,
  'element-plus/plain': all,
  'element-plus/virtual': all,
  'gridjs/plain': all,
  'react-data-table/plain': all,
  'tabulator/plain': all,
  'tabulator/grouped': all,
};

export const LIBRARY_PANELS = ['antd/details', 'antd/bordered'];
