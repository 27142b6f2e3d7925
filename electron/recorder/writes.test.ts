import { expect, test } from 'vitest';
import type { Exchange } from '../browser/traffic';
import type { Entry } from './journal';
import type { Observed } from './observe';
import { changesSomething } from './writes';

const SITE = 'https://app.example.com';

/** `POST /path body`. `page` or `frame` before it gives its kind, and `ws` a socket message. */
function observed(action: string, sent: string[], value = ''): Observed {
  const [kind, ...label] = action.split(' ');
  const exchanges = sent.flatMap((line, startedAt): Exchange[] => {
    const [, place, method, path = '', body = ''] = /^(page |frame )?([A-Z]+) (\S+) ?(.*)$/s.exec(line) ?? [];
    const kind = place === 'page ' ? 'page' : place ? 'asset' : 'data';
    return method ? [{ method, url: new URL(path, SITE).href, body, kind, startedAt, status: 200 }] : [];
  });
  const entry = { deed: { kind, value, subject: { target: { label: label.join(' ') } } } } as Entry;
  const messages = sent.flatMap((line) => (line.startsWith('ws ') ? line.slice(3) : []));
  return { entry, effects: {}, exchanges, expected: [], reacted: true, messages };
}

const changes = (action: string, ...sent: string[]): boolean => changesSomething(observed(action, sent), [], [SITE]);

test.each([
  ['click Save', 'page POST /customers name=Acme'],
  ['click OK', 'page POST /customers name=Acme'],
  ['press Name', 'page POST /customers name=Acme'],
  ['press List name', 'POST /api/lists {"name":"Fruit"}'],
  ['click Save', 'frame POST /form.php name=Acme'],
  ['click ★', 'POST /api/wishlist {"id":1}'],
  ['check Milk', 'POST /checklist/7 done=1'],
  ['check Milk', 'PATCH /items/7 {"done":true}'],
  ['drag Card', 'PUT /cards/7/position {}'],
  ['click ×', 'DELETE /items/7'],
  ['click Add to list', 'POST /list/add id=1'],
  ['click Save search', 'POST /search {"q":"acme"}'],
  ['click Next', 'POST /wizard/save {}'],
  ['click Save and next', 'page POST /wizard a=1'],
  ['click Submit', 'page POST /contact a=1'],
  ['click Send', 'POST https://forms.example.net/f/abc a=1'],
  ['press Title', 'PATCH https://db.example.net/rest/v1/todos {}'],
  ['click Save', 'POST /api/logs {"hours":3}'],
  ['click Go', 'POST /graphql {"query":"mutation { ship(id: 1) { id } }"}'],
  ['click ✓', 'POST /graphql {"query":"# note\\nfragment F on T { id }\\nmutation M { a { ...F } }"}'],
  ['click ✓', 'POST /query [{"query":"query { a }"},{"query":"mutation { b }"}]'],
  ['click Show', 'POST /graphql {"operationName":"UpdateProfile","extensions":{"persistedQuery":{}}}'],
  ['click ✓', 'POST /rpc {"jsonrpc":"2.0","method":"order.create","params":{"query":"x"}}'],
  ['click ✓', 'POST /rpc [{"method":"user.get"},{"method":"user.update"}]'],
  ['click ✓', 'POST /web/dataset/call_kw {"method":"call","params":{"method":"write"}}'],
  ['click ✓', 'POST /ws <s:Envelope><s:Body><m:DeleteOrder/></s:Body></s:Envelope>'],
  ['click ✓', 'POST /wp-admin/admin-ajax.php action=delete_comment'],
  ['click Delete', 'page GET /item.php?id=7&x=1'],
  ['click 🗑', 'page GET /items/7/delete'],
  ['click ×', 'page GET /index.php?action=del&id=7'],
  ['click ×', 'page GET /delete_user.php?id=7'],
  ['click Done', 'GET /api/setDone?id=7'],
  ['click Mark as paid', 'page GET /invoice?id=7&paid=1'],
  ['click Cancel order', 'page GET /orders/7?c=1'],
  ['click Basket', 'page GET /shop?add-to-cart=12'],
  ['type Notes', 'POST /notes/7 {"text":"abc"}'],
  ['type Next review', 'POST /api/draft {"text":"abc"}'],
  ['click Save', 'ws {"id":1,"text":"abc"}'],
  ['press Message', 'ws 42["sendMessage","abc"]'],
  ['type Notes', 'ws {"type":"update","text":"abc"}'],
  ['click OK', 'page POST /Search.aspx __VIEWSTATE=x&__EVENTTARGET=ctl00%24Main%24lnkDelete'],
  ['press Name', 'page POST /List.aspx __VIEWSTATE=x&__EVENTTARGET=&ctl00%24btnSave=OK'],
  ['press Name', 'page POST /admin.php name=a&fn%5Badd%5D='],
  ['click Kunde löschen', 'page GET /kunde?id=7&m=3'],
  ['click Suche speichern', 'page POST /suche q=a'],
  ['click Créer', 'page POST /list a=1'],
  ['click Añadir', 'page POST /list a=1'],
  ['click Удалить', 'page GET /k?id=7'],
  ['click Сохранить', 'page POST /list a=1'],
  ['click 削除', 'page GET /k?id=7'],
  ['click 保存', 'POST /list {}'],
  ['click 저장', 'POST /list {}'],
])('%s with %s changes something', (action, sent) => expect(changes(action, sent)).toBe(true));

test.each([
  ['click Search', 'page POST /customers name=Acme'],
  ['press Search customers', 'page POST /index.php name=Acme'],
  ['press Customer', 'page POST /search name=Acme'],
  ['click Submit', 'page POST /customers/search name=Acme'],
  ['click Apply filters', 'POST /api/orders {"from":"2020"}'],
  ['click Update results', 'POST /api/orders {"from":"2020"}'],
  ['click Remove filter', 'page GET /orders'],
  ['type Customer', 'POST /api/customers {"q":"ac","pageSize":20}'],
  ['type Customer', 'POST /customers/_search {"query":{"match":{}}}'],
  ['type Email', 'POST /users/validate email=a'],
  ['click 2', 'page POST /orders p=2'],
  ['click Name', 'POST /data draw=2&start=0&length=10'],
  ['click Acme', 'POST /Service.asmx/GetCustomerUpdates {}'],
  ['click Close', 'POST /graphql {"query":"query Q { orders { id } }"}'],
  ['click Acme', 'POST /graphql {"query":"fragment F on T { id } query { mutationLog { ...F } }"}'],
  ['click Acme', 'POST /graphql {"operationName":"GetCustomer","extensions":{"persistedQuery":{}}}'],
  ['click Acme', 'POST /rpc {"jsonrpc":"2.0","method":"customer.get","id":1}'],
  ['click Acme', 'POST /web/dataset/call_kw {"method":"call","params":{"method":"web_search_read"}}'],
  ['click Acme', 'POST /xmlrpc <methodCall><methodName>wiki.getPage</methodName></methodCall>'],
  ['press Customer', 'page POST /Default.aspx __VIEWSTATE=x&ctl00%24btnSearch=OK'],
  ['click …', 'page POST /Default.aspx __EVENTTARGET=grid&__EVENTARGUMENT=Page%2411'],
  ['click Name', 'page POST /Default.aspx __EVENTTARGET=grid&__EVENTARGUMENT=Sort%24Name'],
  ['press User', 'page POST /admin.php user=a&fn%5Bsearch%5D%5Bnew%5D.x=0'],
  ['press Part', 'page POST /parts.cgi part=a&find.x=0&find.y=0'],
  ['click Add customer', 'page GET /customers/add'],
  ['click Edit', 'page GET /doku.php?id=a&do=edit'],
  ['press Customer', 'page GET /customers?q=delete'],
  ['click How do I delete a file?', 'page GET /help/how-to-delete-a-file'],
  ['click Add row', 'POST https://www.google-analytics.com/g/collect en=click'],
  ['click Add row', 'POST https://api.segment.io/v1/t {"event":"add"}'],
  ['click Add row', 'POST /analytics {"event":"add"}'],
  ['click Orders', 'POST /api/track {"action":"add"}'],
  ['click Orders', 'POST /auth/refresh {}'],
  ['click Orders', 'POST https://ads.example.net/bid {}'],
  ['click Add row', 'ws 2'],
  ['click Add row', 'ws {"type":"ping"}'],
  ['type Customer', 'ws {"type":"search","text":"ac"}'],
  ['click Orders', 'ws {"type":"subscribe","payload":{"query":"subscription { a }"}}'],
  ['click Suchen', 'page POST /kunden a=1'],
  ['click Rechercher', 'page POST /clients a=1'],
  ['click Найти', 'page POST /k a=1'],
  ['click 検索', 'page POST /k a=1'],
  ['click Zoeken', 'page POST /k a=1'],
  ['scroll', 'POST /api/orders {}'],
])('%s with %s only looks', (action, sent) => expect(changes(action, sent)).toBe(false));

test('what a new page sends as it loads is not the doing of the link to it', () =>
  expect(changes('click Orders', 'page GET /orders', 'POST /api/visit {}')).toBe(false));

test('a field is marked if its text is saved when the person is in the next one, but not if a button sends it', () => {
  const title = observed('type Title', [], 'Plan');
  const save = ['PUT /notes/7 {"title":"Plan"}'];
  expect(changesSomething(title, [observed('type Text', save, 'Soon')], [SITE])).toBe(true);
  expect(changesSomething(title, [observed('click Save', save)], [SITE])).toBe(false);
});
