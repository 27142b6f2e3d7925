/** Steps must act on what the person meant, and on nothing else. */
import type { Page } from '@playwright/test';
import { type } from '../engine/studio';
import { drag, type Situation, spot, text } from './situation';
import { suite } from './suite';

const each = (rows: string, markup: (...cells: string[]) => string): string =>
  rows
    .split(';')
    .map((row) => markup(...row.split(',')))
    .join('');
const ORDERS = '1042,-;3007,2001;3008,3007';
const cancel = (order: string): string => `<button onclick="did('${order}')">Cancel order</button>`;

async function clickQuickly(page: Page, words: string, times: number): Promise<void> {
  await page.mouse.move(...(await spot(text(page, words))));
  for (let clickCount = 1; clickCount <= times; clickCount++) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }
}

const orders = (list: string): Situation => ({
  html: `<label>Order number <input></label>${list}`,
  person: async (page) => {
    await type(page.getByLabel('Order number'), '1042');
    await text(page, 'Cancel order').first().click();
  },
  inputs: [['text', '1042', '3007']],
  posts: [{ did: '1042' }, { did: '3007' }],
});
const table = orders(`<table><thead><tr><th>Order<th>Replaces<th></thead>
  ${each(ORDERS, (order, old) => `<tr><td>#${order}<td>${old}<td>${cancel(order)}`)}</table>`);

const stepper = (words: string): Situation => ({
  html: `<button onclick="put('guests', ++guests.textContent)">${words}</button><p id=guests>0</p>`,
  person: (page) => clickQuickly(page, words, 3),
  posts: [{ guests: '3' }],
});

suite('Targets', {
  'a value is matched in its own column': table,
  'a value that is only in another column fails': { ...table, inputs: [['text', '1042', '2001']], fails: ['2001'] },
  'a value is matched in its own part of a card': orders(
    each(ORDERS, (order, old) => `<div class=card><h4>#${order}</h4><p>${old}</p>${cancel(order)}</div>`),
  ),
  'three quick clicks on a plus': stepper('+'),
  'three quick clicks on a worded button': stepper('One more'),
  'a card is dragged to another list': {
    page: 'kanban/board',
    person: async (page) => {
      await type(page.getByLabel('Ticket'), 'Write docs');
      const done = page.locator('[data-name=Done]');
      await drag(text(page, 'Write docs'), done, 0.5, 0.2, done.locator('li'));
    },
    steps: ['Type [ticket] into “Ticket”', 'Drag the entry with [ticket] to “Done”'],
    inputs: [['text', 'Write docs', 'Ship it']],
    posts: [{ Done: 'Write docs' }, { Done: 'Ship it' }],
  },
  'a hover button in the one row that a filter leaves': {
    html: `<style>.r button { visibility: hidden } .r:hover button { visibility: visible }</style>
      <input placeholder=Filter oninput="for (const row of document.querySelectorAll('.r')) row.hidden = !row.textContent.includes(this.value)">
      ${each('Acme Ltd;Acme;Initech', (name) => `<div class=r><span>${name}</span> <button onclick="did('${name}')">Rename</button></div>`)}`,
    person: async (page) => {
      await type(page.getByPlaceholder('Filter'), 'Initech');
      await text(page, 'Initech').hover();
      await text(page, 'Rename').click();
    },
    steps: ['Type [filter] into “Filter”', 'Click “Rename” in the entry with [filter]'],
    inputs: [['text', 'Initech', 'Acme']],
    posts: [{ did: 'Initech' }, { did: 'Acme' }],
  },
  'an inline editor in the chosen row': {
    html: `<label>Product <input></label><table id=grid><thead><tr><th>Product<th>Price<th>Stock</thead>
      ${each('Lamp,12.00,4;Desk chair,50.00,7;Desk,99.00,9', (...cells) => `<tr><td>${cells.join('<td>')}`)}</table>
      <script>grid.ondblclick = ({ target: cell }) => {
        const field = document.createElement('input');
        cell.replaceChildren(field); field.focus();
        field.onkeydown = ({ key }) => {
          if (key === 'Enter') did([cell.parentNode.cells[0].textContent, cell.cellIndex, cell.textContent = field.value].join(' '));
        };
      };</script>`,
    person: async (page) => {
      await type(page.getByLabel('Product'), 'Lamp');
      await text(page, '12.00').dblclick();
      await page.keyboard.type('15\n');
    },
    steps: [
      'Type [product] into “Product”',
      'Double-click “Price” in the entry with [product]',
      'Type [price] into “Price” in the entry with [product]',
      'Press Enter',
    ],
    inputs: [
      ['text', 'Lamp', 'Desk'],
      ['text', '15', '80'],
    ],
    posts: [{ did: 'Lamp 1 15' }, { did: 'Desk 1 80' }],
  },
  'a click on the background does not depend on its name': {
    html: `<label>Issue <input oninput="sheet.ariaLabel = this.value; link.hidden = this.value === 'Rudder'"></label>
      <div id=sheet role=main style="height:300px">
        <a id=link href=# hidden><div style="height:200px">Related</div></a></div>
      <script>sheet.onclick = ({ target }) => did(target.id);</script>`,
    person: async (page) => {
      await type(page.getByLabel('Issue'), 'Rudder');
      await page.locator('#sheet').click();
    },
    steps: ['Type [issue] into “Issue”', 'Click an empty part of the page'],
    inputs: [['text', 'Rudder', 'Mast']],
    posts: [{ did: 'sheet' }],
  },
  'selecting words and leaving a field are no steps, and an icon is named by its neighbour': {
    html: `<h2>Guest</h2><p>Some words to read</p><label>Name <input oninput="put('name', this.value)"></label>
      <p>Favourite <span id=ic style="cursor:pointer" onclick="did('star')"><svg width=20 height=20><circle cx=10 cy=10 r=9 /></svg></span>`,
    person: async (page) => {
      await text(page, 'Some words to read').dblclick();
      await type(page.getByLabel('Name'), 'Al');
      await text(page, 'Guest').click();
      await page.locator('#ic').click();
    },
    steps: ['Type [name] into “Name”', 'Click “the icon beside Favourite”'],
    inputs: [['text', 'Al', 'Bea']],
    posts: [
      { name: 'Al', did: 'star' },
      { name: 'Bea', did: 'star' },
    ],
  },
});
