import type { ReactElement } from 'react';
import { usePageData } from '../api';
import { formatPrice, type Order, type OrderPage, STATUSES } from '../data';
import { Checkbox, Field, TextField } from '../parts/Field';
import { Page } from '../parts/Page';
import { Problems } from '../parts/Problems';
import { SearchForm } from '../parts/SearchForm';
import { Link, navigate, useAddress } from '../router';

export function Orders(): ReactElement {
  const { value: found, problems, loading } = usePageData<OrderPage>();
  return (
    <Page title="Orders" lead="Every order, newest first." loading={loading}>
      <SearchForm>
        <TextField label="Customer" name="customer" placeholder="Company name" />
        <Field label="Status" name="status">
          <select id="status" name="status">
            <option value="">Any</option>
            {STATUSES.map((status) => (
              <option key={status}>{status}</option>
            ))}
          </select>
        </Field>
        <Checkbox label="Only unpaid" name="unpaid" value="yes" />
      </SearchForm>
      <Problems problems={problems} />
      {found?.total === 0 && <p className="card empty">No orders match</p>}
      {found && found.total > 0 && (
        <>
          <OrderTable orders={found.orders} />
          <Pager {...found} />
        </>
      )}
    </Page>
  );
}

function OrderTable({ orders }: { orders: Order[] }): ReactElement {
  return (
    <div className="card rows">
      <table aria-label="Orders">
        <thead>
          <tr>
            <th>Order</th>
            <th>Customer</th>
            <th>Delivery date</th>
            <th>Status</th>
            <th>Payment</th>
            <th className="number">Total</th>
          </tr>
        </thead>
        <tbody>
          {orders.map((order) => (
            <tr key={order.number}>
              <td>
                <Link to={`/orders/${order.number}`}>{order.number}</Link>
              </td>
              <td>{order.customer}</td>
              <td>{order.deliveryDate}</td>
              <td>
                <span className={`badge ${order.status.toLowerCase()}`}>{order.status}</span>
              </td>
              <td>{order.paid ? 'Paid' : 'Unpaid'}</td>
              <td className="number">{formatPrice(order.total)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Pager({ page, pages, total }: OrderPage): ReactElement {
  const address = useAddress();
  const turnTo = (wanted: number): void => {
    const query = new URLSearchParams(address.search);
    query.set('page', String(wanted));
    navigate(`/orders?${query}`);
  };
  return (
    <nav className="pager" aria-label="Pages">
      <span>
        Page {page} of {pages} · {total} {total === 1 ? 'order' : 'orders'}
      </span>
      <button type="button" disabled={page === 1} onClick={() => turnTo(page - 1)}>
        Previous
      </button>
      <button type="button" disabled={page === pages} onClick={() => turnTo(page + 1)}>
        Next
      </button>
    </nav>
  );
}
