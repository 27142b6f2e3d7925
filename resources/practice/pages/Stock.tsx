import type { ReactElement } from 'react';
import { usePageData } from '../api';
import { formatPrice, type Product } from '../data';
import { TextField } from '../parts/Field';
import { Page } from '../parts/Page';
import { Problems } from '../parts/Problems';
import { SearchForm } from '../parts/SearchForm';

export function Stock(): ReactElement {
  const { value: products, problems, loading } = usePageData<Product[]>();
  return (
    <Page title="Stock" lead="What is in the warehouses today." loading={loading}>
      <SearchForm>
        <TextField label="Product" name="product" placeholder="Name or SKU" />
      </SearchForm>
      <Problems problems={problems} />
      {products?.length === 0 && <p className="card empty">No products match</p>}
      {products && products.length > 0 && <StockTable products={products} />}
    </Page>
  );
}

function StockTable({ products }: { products: Product[] }): ReactElement {
  return (
    <div className="card rows">
      <table aria-label="Products">
        <thead>
          <tr>
            <th>SKU</th>
            <th>Product</th>
            <th>Warehouse</th>
            <th className="number">In stock</th>
            <th className="number">Price</th>
          </tr>
        </thead>
        <tbody>
          {products.map((product) => (
            <tr key={product.sku}>
              <td className="quiet">{product.sku}</td>
              <td>{product.name}</td>
              <td>{product.warehouse}</td>
              <td className="number">{product.inStock}</td>
              <td className="number">{formatPrice(product.price)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
