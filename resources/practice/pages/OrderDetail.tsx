import type { ReactElement } from 'react';
import { usePageData } from '../api';
import { formatPrice, type Order } from '../data';
import { Page } from '../parts/Page';
import { Problems } from '../parts/Problems';
import { Link } from '../router';

function facts(order: Order): Record<string, string | number> {
  return {
    Customer: order.customer,
    Product: order.product,
    Quantity: order.quantity,
    Total: formatPrice(order.total),
    Status: order.status,
    Payment: order.paid ? 'Paid' : 'Unpaid',
    'Delivery date': order.deliveryDate,
    'Express delivery': order.express ? 'Yes' : 'No',
    Notes: order.notes || 'None',
  };
}

export function OrderDetail({ number }: { number: string }): ReactElement {
  const { value: order, problems, loading } = usePageData<Order>();
  return (
    <Page title={`Order ${number}`} lead={<Link to="/orders">Back to the list</Link>} loading={loading}>
      <Problems problems={problems} />
      {order && (
        <section className="card narrow" aria-label="Order details">
          <dl>
            {Object.entries(facts(order)).map(([label, value]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </Page>
  );
}
