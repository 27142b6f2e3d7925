import { type } from '../engine/studio';
import { clicks, drag, option, text } from './situation';
import { suite } from './suite';

const RESULTS = '.select2-results';

suite('Select2', {
  'single with search': {
    page: 'select2/single',
    person: async (page) => {
      await page.locator('.select2-selection').click();
      await type(page.locator('.select2-search__field'), 'nor');
      await page.locator(RESULTS).getByText('Norway').click();
    },
    inputs: [['text', 'Norway', 'Guinea']],
    posts: [{ country: 'norway' }, { country: 'guinea' }],
  },
  multi: {
    page: 'select2/multi',
    person: async (page) => {
      for (const name of ['Billing', 'Refund'])
        await clicks(page.locator('.select2-selection'), page.locator(RESULTS).getByText(name));
    },
    inputs: [['list', ['Billing', 'Refund'], ['Urgent', 'Hardware', 'Shipping']]],
    posts: [{ tags: 'billing|refund' }, { tags: 'urgent|hardware|shipping' }],
  },
});

suite('flatpickr', {
  'read-only, months away': {
    page: 'flatpickr/date',
    person: (page) =>
      clicks(page.getByLabel('Arrival'), page.locator('.flatpickr-next-month'), page.getByLabel('April 18, 2027')),
    inputs: [['date', '2027-04-18', '2028-02-01']],
    posts: [{ arrival: 'April 18, 2027' }, { arrival: 'February 1, 2028' }],
  },
});

suite('Quill', {
  editor: {
    page: 'quill/editor',
    person: (page) => type(page.locator('.ql-editor'), 'Dear all\nWe open at nine.'),
    inputs: [['text', 'Dear all\nWe open at nine.', 'Hello <team>\nWe are closed.\nSorry']],
    posts: [{ message: 'Dear all\nWe open at nine.' }, { message: 'Hello <team>\nWe are closed.\nSorry' }],
  },
});

suite('CodeMirror', {
  editor: {
    page: 'codemirror/editor',
    person: (page) => type(page.locator('.cm-content'), 'select count(id) from orders'),
    inputs: [['text', 'select count(id) from orders', "select max(total)\n  from sales\nwhere city = 'York'"]],
    posts: [
      { query: 'select count(id) from orders' },
      { query: "select max(total)\n  from sales\nwhere city = 'York'" },
    ],
  },
});

suite('SortableJS', {
  reorder: {
    page: 'sortable/list',
    person: (page) =>
      drag(text(page, 'Plan'), text(page, 'Build'), 0.5, 0.8, page.locator('li:nth-child(2)', { hasText: 'Plan' })),
    posts: [{ order: 'Build|Plan|Check|Ship' }],
  },
});

suite('Shoelace', {
  select: {
    page: 'shoelace/select',
    person: (page) => clicks(page.locator('sl-select [part=combobox]'), option(page, 'Billing')),
    inputs: [['text', 'Billing', 'Shipping']],
    posts: [{ topic: 'billing' }, { topic: 'shipping' }],
  },
  input: {
    page: 'shoelace/input',
    person: (page) => type(page.getByRole('textbox'), 'Acme'),
    inputs: [['text', 'Acme', 'Globex']],
    posts: [{ customer: 'Acme' }, { customer: 'Globex' }],
  },
  switch: {
    page: 'shoelace/switch',
    person: (page) => page.locator('sl-switch [part=control]').click(),
    inputs: [['boolean', true, false]],
    posts: [{ alerts: 'true' }, { alerts: 'false' }],
  },
});
