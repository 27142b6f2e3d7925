/** A second set of libraries, written without a look at the engine. */
import { type } from '../engine/studio';
import { clicks, drag, option, text } from './situation';
import { suite } from './suite';

suite('Choices.js', {
  single: {
    page: 'choices/single',
    person: (page) => clicks(page.locator('.choices'), page.locator('.choices__list--dropdown').getByText('Canada')),
    inputs: [['text', 'Canada', 'Niger']],
    posts: [{ picked: 'canada' }, { picked: 'niger' }],
  },
  multi: {
    page: 'choices/multi',
    person: (page) =>
      clicks(
        page.locator('.choices'),
        ...['Billing', 'Refund'].map((name) => page.locator('.choices__list--dropdown').getByText(name)),
      ),
    inputs: [['list', ['Billing', 'Refund'], ['Hardware', 'Shipping', 'Urgent']]],
    posts: [{ picked: 'billing|refund' }, { picked: 'hardware|shipping|urgent' }],
  },
});

suite('Air Datepicker', {
  popup: {
    page: 'air-datepicker/popup',
    person: (page) => clicks(page.getByLabel('Delivery date'), page.locator('[data-action=next]'), text(page, '18')),
    inputs: [['date', '2027-04-18', '2026-12-02']],
    posts: [{ date: '04/18/2027' }, { date: '12/02/2026' }],
  },
  inline: {
    page: 'air-datepicker/inline',
    person: (page) => text(page, '18').click(),
    inputs: [['date', '2027-03-18', '2027-06-30']],
    posts: [{ date: '03/18/2027' }, { date: '06/30/2027' }],
  },
});

suite('noUiSlider', {
  single: {
    page: 'nouislider/single',
    person: (page) =>
      drag(page.getByRole('slider'), page.locator('.noUi-base'), 0.6, 0.5, page.locator('[aria-valuenow="60.0"]')),
    inputs: [['number', 60, 35]],
    posts: [{ amount: '60' }, { amount: '35' }],
  },
  range: {
    page: 'nouislider/range',
    person: async (page) => {
      const track = page.locator('.noUi-base');
      await drag(page.getByRole('slider').first(), track, 0.3, 0.5, text(page, '300.00'));
      await drag(page.getByRole('slider').last(), track, 0.7, 0.5, text(page, '700.00'));
    },
    inputs: [
      ['number', 300, 150],
      ['number', 700, 550],
    ],
    posts: [{ amount: '300|700' }, { amount: '150|550' }],
  },
});

suite('Headless UI', {
  Combobox: {
    page: 'headless-ui/combobox',
    person: async (page) => {
      await type(page.getByRole('combobox'), 'nor');
      await option(page, 'Norway').click();
    },
    inputs: [['text', 'Norway', 'Guinea']],
    posts: [{ country: 'Norway' }, { country: 'Guinea' }],
  },
  Switch: {
    page: 'headless-ui/switch',
    person: (page) => page.getByRole('switch').click(),
    inputs: [['boolean', true, false]],
    posts: [{ reminders: 'true' }, { reminders: 'false' }],
  },
});

suite('Vuetify', {
  'Select with chips': {
    page: 'vuetify/multi',
    person: (page) =>
      clicks(page.locator('.v-field'), ...['Billing', 'Refund'].map((name) => page.locator('.v-list').getByText(name))),
    inputs: [['list', ['Billing', 'Refund'], ['Urgent', 'Hardware', 'Shipping']]],
    posts: [{ picked: 'billing|refund' }, { picked: 'urgent|hardware|shipping' }],
  },
  Autocomplete: {
    page: 'vuetify/autocomplete',
    person: async (page) => {
      await type(page.locator('.v-field input'), 'per');
      await option(page, 'Peru').click();
    },
    inputs: [['text', 'Peru', 'Niger']],
    posts: [{ picked: 'peru' }, { picked: 'niger' }],
  },
});
