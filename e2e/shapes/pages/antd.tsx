import { Descriptions, List, Table, type TableProps } from 'antd';
import { createRoot } from 'react-dom/client';
import { type Customer, FIELDS, PAGE_SIZE, start, titleOf } from './kit';

function table(place: HTMLElement, rows: Customer[], props: TableProps<Customer> = {}) {
  const columns = FIELDS.map((field) => ({ dataIndex: field, title: titleOf(field), sorter: true, width: 200 }));
  createRoot(place).render(<Table rowKey="code" dataSource={rows} columns={columns} pagination={false} {...props} />);
}

function details(place: HTMLElement, [row]: Customer[], bordered: boolean) {
  const items = FIELDS.map((key) => ({ key, label: titleOf(key), children: row?.[key] }));
  createRoot(place).render(<Descriptions title="Account" column={2} bordered={bordered} items={items} />);
}

start({
  plain: table,
  paged: (place, rows) => table(place, rows, { pagination: { pageSize: PAGE_SIZE, showSizeChanger: false } }),
  scrolling: (place, rows) => table(place, rows, { scroll: { y: 200 }, rowSelection: {} }),
  virtual: (place, rows) => table(place, rows, { virtual: true, scroll: { x: 800, y: 480 } }),
  details: (place, rows) => details(place, rows, false),
  bordered: (place, rows) => details(place, rows, true),
  list: (place, rows) =>
    createRoot(place).render(
      <List
        dataSource={rows}
        renderItem={({ name, city }) => (
          <List.Item
            actions={[
              <a key="edit" href="#edit">
                Edit
              </a>,
            ]}
          >
            <List.Item.Meta title={name} description={city} />
          </List.Item>
        )}
      />,
    ),
});
