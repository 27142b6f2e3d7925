import { type ReactElement, useState } from 'react';
import { useSubmit } from '../api';
import { formatPrice, type Order, products } from '../data';
import { Checkbox, Field, TextField } from '../parts/Field';
import { Page } from '../parts/Page';
import { Problems } from '../parts/Problems';
import { Link, navigate, useAddress } from '../router';

export function NewOrder(): ReactElement {
  const address = useAddress();
  // Tied to one visit, so that following the link again gives an empty form.
  const [placed, setPlaced] = useState<{ order: Order; address: URL }>();
  const { submit, sending, problems } = useSubmit<Order>('/orders', (order) => setPlaced({ order, address }));
  return (
    <Page title="New order" lead="Orders placed here last until ShowOnce quits." loading={sending}>
      {placed?.address === address ? (
        <Confirmation order={placed.order} />
      ) : (
        <form
          className="card stack narrow"
          noValidate
          onSubmit={(event) => {
            event.preventDefault();
            const form = new FormData(event.currentTarget);
            void submit({ ...Object.fromEntries(form), express: form.has('express') });
          }}
        >
          <Problems problems={problems} />
          <TextField label="Customer" name="customer" />
          <Field label="Product" name="product">
            <select id="product" name="product">
              <option value="">Choose a product</option>
              {products.map(({ sku, name }) => (
                <option key={sku} value={sku}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
          <div className="pair">
            <TextField label="Quantity" name="quantity" type="number" min={1} max={999} />
            <TextField label="Delivery date" name="deliveryDate" type="date" />
          </div>
          <Checkbox label="Express delivery" name="express" />
          <Field label="Notes" name="notes">
            <textarea id="notes" name="notes" rows={3} />
          </Field>
          <button type="submit" className="primary" disabled={sending}>
            Place order
          </button>
        </form>
      )}
    </Page>
  );
}

function Confirmation({ order }: { order: Order }): ReactElement {
  return (
    <section className="card stack narrow" aria-label="Confirmation">
      <h2>Order placed</h2>
      <p role="status">
        Order <Link to={`/orders/${order.number}`}>{order.number}</Link> for {order.customer}: {order.quantity} ×{' '}
        {order.product}, {formatPrice(order.total)}.
      </p>
      <button type="button" onClick={() => navigate('/new-order')}>
        Start another
      </button>
    </section>
  );
}
