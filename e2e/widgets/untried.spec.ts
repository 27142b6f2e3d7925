/** A third set of libraries, written without a look at the engine. */
import { type } from '../engine/studio';
import { clicks, drag, option, text } from './situation';
import { suite } from './suite';

suite('Pikaday', {
  popup: {
    page: 'pikaday/popup',
    person: (page) => clicks(page.getByLabel('Delivery date'), page.locator('.pika-next'), text(page, '18')),
    inputs: [['date', '2027-04-18', '2026-12-02']],
    posts: [{ date: 'Sun Apr 18 2027' }, { date: 'Wed Dec 02 2026' }],
  },
  inline: {
    page: 'pikaday/inline',
    person: (page) => text(page, '18').click(),
    inputs: [['date', '2027-03-18', '2027-06-30']],
    posts: [{ date: 'Thu Mar 18 2027' }, { date: 'Wed Jun 30 2027' }],
  },
});

suite('Radix Themes', {
  Select: {
    page: 'radix/select',
    person: (page) => clicks(page.getByRole('combobox'), option(page, 'Canada')),
    inputs: [['text', 'Canada', 'Niger']],
    posts: [{ picked: 'canada' }, { picked: 'niger' }],
  },
  RadioGroup: {
    page: 'radix/radio',
    person: (page) => text(page, 'Express').click(),
    inputs: [['text', 'Express', 'Overnight']],
    posts: [{ picked: 'express' }, { picked: 'overnight' }],
  },
});

suite('PrimeReact', {
  MultiSelect: {
    page: 'primereact/multi',
    person: (page) =>
      clicks(
        page.locator('.p-multiselect'),
        ...['Billing', 'Refund'].map((name) => page.getByRole('listbox').getByText(name)),
      ),
    inputs: [['list', ['Billing', 'Refund'], ['Urgent', 'Hardware', 'Shipping']]],
    posts: [{ picked: 'billing|refund' }, { picked: 'urgent|hardware|shipping' }],
  },
  AutoComplete: {
    page: 'primereact/autocomplete',
    person: async (page) => {
      await type(page.getByRole('combobox'), 'nor');
      await option(page, 'Norway').click();
    },
    inputs: [['text', 'Norway', 'Guinea']],
    posts: [{ picked: 'Norway' }, { picked: 'Guinea' }],
  },
});

suite('Naive UI', {
  Select: {
    page: 'naive-ui/select',
    person: (page) => clicks(page.locator('.n-select'), text(page, 'Canada')),
    inputs: [['text', 'Canada', 'Peru']],
    posts: [{ picked: 'canada' }, { picked: 'peru' }],
  },
  Slider: {
    page: 'naive-ui/slider',
    person: (page) =>
      drag(page.locator('.n-slider-handle'), page.locator('.n-slider-rail'), 0.6, 0.5, text(page, '60')),
    inputs: [['number', 60, 35]],
    posts: [{ amount: '60' }, { amount: '35' }],
  },
});

suite('Ace', {
  empty: {
    page: 'ace/empty',
    person: (page) => type(page.locator('.ace_scroller'), 'select total from orders'),
    inputs: [['text', 'select total from orders', 'select count(id)\nfrom refunds']],
    posts: [{ query: 'select total from orders' }, { query: 'select count(id)\nfrom refunds' }],
  },
  'text replaced': {
    page: 'ace/filled',
    person: async (page) => {
      await page.locator('.ace_scroller').click();
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.type('select total from orders');
    },
    inputs: [['text', 'select total from orders', 'select id from refunds']],
    posts: [{ query: 'select total from orders' }, { query: 'select id from refunds' }],
  },
});
