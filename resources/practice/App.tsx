import type { ReactElement } from 'react';
import { useSubmit } from './api';
import { NewOrder } from './pages/NewOrder';
import { OrderDetail } from './pages/OrderDetail';
import { Orders } from './pages/Orders';
import { SignIn } from './pages/SignIn';
import { Stock } from './pages/Stock';
import { Page } from './parts/Page';
import { Link, navigate, useAddress } from './router';

const SECTIONS = { '/stock': 'Stock', '/orders': 'Orders', '/new-order': 'New order' };

function pageAt(path: string): ReactElement {
  if (path === '/stock') return <Stock />;
  if (path === '/orders') return <Orders />;
  if (path === '/new-order') return <NewOrder />;
  if (path.startsWith('/orders/')) return <OrderDetail key={path} number={path.slice('/orders/'.length)} />;
  return <Page title="Page not found" lead="There is nothing at this address." />;
}

export function App(): ReactElement {
  const { pathname } = useAddress();
  const signOut = useSubmit('/sign-out', () => navigate('/sign-in'));
  if (pathname === '/sign-in') return <SignIn />;
  return (
    <>
      <header className="bar">
        <span className="brand">Practice back office</span>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([path, name]) => (
            <Link key={path} to={path} current={pathname.startsWith(path)}>
              {name}
            </Link>
          ))}
        </nav>
        <button type="button" onClick={() => signOut.submit({})}>
          Sign out
        </button>
      </header>
      {pageAt(pathname)}
      <footer>A made-up furniture company. Nothing here is real, so try anything.</footer>
    </>
  );
}
