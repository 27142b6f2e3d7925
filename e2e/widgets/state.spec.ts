/** Widgets that do not start out empty, or that stand more than once on a page. */
import { join } from 'node:path';
import { clicks, option, text } from './situation';
import { suite } from './suite';

const labels = (
  roles: boolean,
): string => `<style>#list div { padding: 8px; cursor: pointer } .selected { font-weight: bold }</style>
  <div>Labels</div><div id=shown ${roles ? 'role=combobox aria-label=Labels' : ''} style="border:1px solid;padding:8px;cursor:pointer" onclick="list.hidden = !list.hidden"></div>
  <div id=list hidden ${roles ? 'role=listbox aria-multiselectable=true' : ''} style="position:absolute;width:300px;background:white"></div>
  <script>const chosen = new Set(['Bug', 'Urgent']);
    for (const name of ['Billing', 'Bug', 'Question', 'Urgent']) {
      const item = list.appendChild(Object.assign(document.createElement('div'), { className: 'item', textContent: name }));
      if (${roles}) item.role = 'option';
      item.onclick = () => { chosen.delete(name) || chosen.add(name); draw(); };
    }
    function draw() {
      for (const item of list.children) item.classList.toggle('selected', chosen.has(item.textContent));
      shown.textContent = [...chosen].sort().join(', ');
      put('labels', [...chosen].sort());
    }
    draw();</script>`;

const CALENDAR = `<script>function calendar(name, report) {
  const box = document.getElementById(name); let month = 2;
  (function draw() {
    const first = new Date(Date.UTC(2027, month, 1)), days = new Date(Date.UTC(2027, month + 1, 0)).getUTCDate();
    box.innerHTML = '<div><button>Zurück</button> <b>' + first.toLocaleDateString('de', { month: 'long', year: 'numeric', timeZone: 'UTC' }) +
      '</b> <button>Weiter</button></div><div style="display:grid;grid-template-columns:repeat(7,32px);cursor:pointer">' +
      Array.from({ length: days }, (_, day) => '<span>' + (day + 1) + '</span>').join('') + '</div>';
    box.onclick = ({ target }) => {
      if (target.localName === 'button') { month += target.textContent === 'Weiter' ? 1 : -1; draw(); }
      if (target.localName === 'span') report(name, new Date(Date.UTC(2027, month, Number(target.textContent))).toISOString().slice(0, 10));
    };
  })();
}</script>`;

suite('Plain', {
  'multi-select: one option out and another in': {
    html: labels(true),
    person: (page) => clicks(page.locator('#shown'), option(page, 'Bug'), option(page, 'Billing')),
    inputs: [
      ['list', ['Bug'], ['Urgent', 'Billing']],
      ['list', ['Billing'], ['Question', 'Bug']],
    ],
    posts: [{ labels: 'Billing|Urgent' }, { labels: 'Bug|Question' }],
  },
  'multi-select without roles keeps an option that is already chosen': {
    html: labels(false),
    person: (page) => clicks(page.locator('#shown'), text(page, 'Billing')),
    inputs: [['text', 'Billing', 'Urgent']],
    posts: [{ labels: 'Billing|Bug|Urgent' }, { labels: 'Bug|Urgent' }],
  },
  'two calendars that always show, in German, in a frame': {
    html: '<iframe title=Stay src=/stay width=500 height=500></iframe>',
    routes: {
      '/stay': () => ({
        body: `<html lang=en>${CALENDAR}<p>Arrival</p><div id=from></div><p>Departure</p><div id=to></div>
          <script>calendar('from', parent.put); calendar('to', parent.put);</script>`,
      }),
    },
    person: (page) => {
      const frame = page.frameLocator('iframe');
      const day = (id: string, number: string) => frame.locator(id).getByText(number, { exact: true });
      return clicks(day('#from', '10'), day('#to', 'Weiter'), day('#to', '4'));
    },
    inputs: [
      ['date', '2027-03-10', '2027-01-30'],
      ['date', '2027-04-04', '2027-03-02'],
    ],
    posts: [
      { from: '2027-03-10', to: '2027-04-04' },
      { from: '2027-01-30', to: '2027-03-02' },
    ],
  },
  'several files in one upload': {
    html: `<label>Receipts <input type=file multiple onchange="put('files', [...this.files].map((file) => file.name))"></label>`,
    person: async (page, folder) => {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByLabel('Receipts').click()]);
      await chooser.setFiles([join(folder, 'march.txt'), join(folder, 'april.txt')]);
    },
    inputs: [['list', ['march.txt', 'april.txt'], ['april.txt']]],
    posts: [{ files: 'march.txt|april.txt' }, { files: 'april.txt' }],
  },
});
