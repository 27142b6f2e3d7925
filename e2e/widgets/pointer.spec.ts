import { clicks, drag, type Situation, spot, text, wheelTo } from './situation';
import { suite } from './suite';

const each = (names: string, markup: (name: string) => string): string => names.split(',').map(markup).join('');
const BOXES =
  '<style>.box { padding: 12px; margin: 4px 0; border: 1px solid #999; background: white; user-select: none }</style>';

const dropdown: Situation = {
  html: `${BOXES}<div>Priority</div><div class=box id=shown style="cursor:pointer" onclick="list.hidden = !list.hidden">Choose…</div>
    <div id=list hidden style="position:absolute;width:300px;cursor:pointer">${each('Low,Normal,High', (name) => `<div class=box>${name}</div>`)}</div>
    <script>list.onclick = ({ target }) => { put('priority', shown.textContent = target.textContent); list.hidden = true; };</script>`,
  person: (page) => clicks(text(page, 'Choose…'), text(page, 'High')),
  inputs: [['text', 'High', 'Low']],
  posts: [{ priority: 'High' }, { priority: 'Low' }],
};

suite('Plain', {
  'nested CSS hover menu': {
    html: `<style>nav ul { margin: 0; padding: 0; list-style: none; width: 140px; background: #eee } nav li { position: relative; padding: 8px }
      nav li ul { display: none; position: absolute; left: 100%; top: 0 } nav li:hover > ul { display: block }</style>
      <nav><ul><li><span>Reports</span><ul><li><span>Sales</span><ul>${each('Weekly,Monthly', (name) => `<li><a href=# onclick="did('${name}'); return false">${name}</a>`)}</ul>
      <li><span>Stock</span></ul><li><span>Help</span><ul><li>About</ul></ul></nav>`,
    person: async (page) => {
      for (const name of ['Help', 'Reports', 'Sales']) await text(page, name).hover();
      await text(page, 'Monthly').click();
    },
    posts: [{ did: 'Monthly' }],
  },
  'row buttons shown on hover': {
    html: `<style>td { padding: 10px } tr button { visibility: hidden } tr:hover button { visibility: visible }</style>
      <table>${each('Acme,Globex,Initech', (name) => `<tr><td>${name}<td><button onclick="did('archive ${name}')">Archive</button>`)}</table>`,
    person: async (page) => {
      await text(page, 'Globex').hover();
      await text(page, 'Archive').click();
    },
    posts: [{ did: 'archive Globex' }],
  },
  'script hover menu': {
    html: `${BOXES}<div id=account style="width:160px"><div class=box>Account</div></div>
      <script>let timer; const menu = document.createElement('div');
        menu.innerHTML = '${each('Profile,Invoices', (name) => `<div class=box>${name}</div>`)}';
        menu.onclick = ({ target }) => { did(target.textContent); menu.remove(); };
        account.onmouseenter = () => { timer = setTimeout(() => account.append(menu), 150); };
        account.onmouseleave = () => { clearTimeout(timer); menu.remove(); };</script>`,
    person: async (page) => {
      await text(page, 'Account').hover();
      await text(page, 'Invoices').click();
    },
    posts: [{ did: 'Invoices' }],
  },
  'HTML5 drag and drop': {
    html: `${BOXES}${each('Fix roof,Paint door', (name) => `<div class=box draggable=true ondragstart="event.dataTransfer.setData('text/plain', '${name}')">${name}</div>`)}
      ${each('Doing,Finished', (name) => `<section class=box style="height:70px" ondragover="return false" ondrop="did(event.dataTransfer.getData('text/plain') + ' to ${name}'); return false">${name}</section>`)}`,
    person: (page) => drag(text(page, 'Paint door'), text(page, 'Finished')),
    posts: [{ did: 'Paint door to Finished' }],
  },
  'pointer drag': {
    html: `${BOXES}<div class=box id=parcel style="width:90px;position:relative;touch-action:none">Parcel</div>
      ${each('Van,Lorry', (name) => `<section class=box style="height:70px">${name}</section>`)}
      <script>parcel.onpointerdown = (start) => {
        parcel.setPointerCapture(start.pointerId);
        parcel.onpointermove = ({ x, y }) => { parcel.style.translate = (x - start.x) + 'px ' + (y - start.y) + 'px'; };
        parcel.onpointerup = ({ x, y }) => {
          parcel.onpointermove = null;
          did(document.elementsFromPoint(x, y).find((found) => found.matches('section'))?.textContent);
        };
      };</script>`,
    person: (page) => drag(text(page, 'Parcel'), text(page, 'Lorry')),
    posts: [{ did: 'Lorry' }],
  },
  'canvas click': {
    html: `<canvas id=seats aria-label="Seat map" width=400 height=200></canvas>
      <script>for (let seat = 0; seat < 32; seat++) seats.getContext('2d').strokeRect(seat % 8 * 50 + 4, (seat >> 3) * 50 + 4, 42, 42);
        seats.onclick = ({ offsetX, offsetY }) => did('ABCD'[Math.floor(offsetY / 50)] + Math.ceil(offsetX / 50));</script>`,
    person: async (page) => page.mouse.click(...(await spot(page.locator('canvas'), 0.81, 0.12))),
    posts: [{ did: 'A7' }],
  },
  'right click': {
    html: `${BOXES}${each('Budget,Minutes', (name) => `<div class=box>${name}</div>`)}
      <div id=menu role=menu hidden style="position:fixed">${each('Rename,Duplicate', (name) => `<div class=box role=menuitem>${name}</div>`)}</div>
      <script>app.oncontextmenu = (event) => {
        event.preventDefault(); menu.hidden = false; menu.style.left = event.x + 'px'; menu.style.top = event.y + 'px';
        menu.onclick = ({ target }) => { did(target.textContent + ' ' + event.target.textContent); menu.hidden = true; };
      };</script>`,
    person: async (page) => {
      await text(page, 'Minutes').click({ button: 'right' });
      await text(page, 'Duplicate').click();
    },
    posts: [{ did: 'Duplicate Minutes' }],
  },
  'double click': {
    html: BOXES + each('Budget,Minutes', (name) => `<div class=box ondblclick="did('open ${name}')">${name}</div>`),
    person: (page) => text(page, 'Minutes').dblclick(),
    posts: [{ did: 'open Minutes' }],
  },
  'slow double click': {
    html: BOXES + each('Budget,Minutes', (name) => `<div class=box ondblclick="did('open ${name}')">${name}</div>`),
    person: (page) => text(page, 'Minutes').dblclick({ delay: 800 }),
    posts: [{ did: 'open Minutes' }],
  },
  'shift-click': {
    html: `${BOXES}${each('Monday,Tuesday,Wednesday,Thursday,Friday', (name) => `<div class=box>${name}</div>`)}
      <script>const rows = [...document.querySelectorAll('.box')]; let anchor = 0;
        rows.forEach((row, index) => { row.onclick = ({ shiftKey }) => {
          if (!shiftKey) anchor = index;
          const range = rows.slice(anchor, index + 1);
          for (const other of rows) other.style.background = range.includes(other) ? 'lightblue' : '';
          put('days', range.map((day) => day.textContent));
        }; });</script>`,
    person: async (page) => {
      await text(page, 'Tuesday').click();
      await text(page, 'Thursday').click({ modifiers: ['Shift'] });
    },
    posts: [{ days: 'Tuesday|Wednesday|Thursday' }],
  },
  'role-less div dropdown': dropdown,
  'an unknown dropdown value fails and lists the options': {
    ...dropdown,
    inputs: [['text', 'High', 'Critical']],
    fails: ['Critical', 'Low', 'Normal', 'High'],
  },
  'element that vanishes on mousedown': {
    html:
      BOXES +
      each(
        'Claim ticket,Pass ticket on',
        (name) => `<div class=box onmousedown="did('${name}'); this.remove()">${name}</div>`,
      ),
    person: async (page) => page.mouse.click(...(await spot(text(page, 'Claim ticket')))),
    posts: [{ did: 'Claim ticket' }],
  },
  'target deep in a virtual list': {
    html: `<h3>Orders</h3><div id=orders style="height:300px;overflow:auto"><div id=sheet style="height:30000px;position:relative"></div></div>
      <script>(orders.onscroll = () => {
        const first = Math.floor(orders.scrollTop / 30);
        sheet.innerHTML = Array.from({ length: 11 }, (_, row) =>
          '<div style="position:absolute;cursor:pointer;line-height:30px;top:' + (first + row) * 30 + 'px">Order ' + (first + row) + '</div>').join('');
      })();
      sheet.onclick = ({ target }) => did(target.textContent);</script>`,
    person: async (page) => {
      await wheelTo(page.locator('#orders'), text(page, 'Order 405'), 3000);
      await text(page, 'Order 405').click();
    },
    posts: [{ did: 'Order 405' }],
  },
});
