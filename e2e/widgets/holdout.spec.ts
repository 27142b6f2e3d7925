/** Libraries that the engine was not built for. */
import { type } from '../engine/studio';
import { clicks, drag, option, text } from './situation';
import { suite } from './suite';

suite('Tom Select', {
  single: {
    page: 'tom-select/single',
    person: async (page) => {
      await type(page.locator('.ts-control'), 'per');
      await page.locator('.ts-dropdown .highlight').click();
    },
    inputs: [['text', 'Peru', 'Niger']],
    posts: [{ picked: 'peru' }, { picked: 'niger' }],
  },
  multi: {
    page: 'tom-select/multi',
    person: (page) =>
      clicks(
        page.locator('.ts-control'),
        ...['Billing', 'Refund'].map((name) => page.locator('.ts-dropdown').getByText(name)),
      ),
    inputs: [['list', ['Billing', 'Refund'], ['Urgent', 'Hardware', 'Shipping']]],
    posts: [{ picked: 'billing|refund' }, { picked: 'urgent|hardware|shipping' }],
  },
});

suite('jQuery UI', {
  datepicker: {
    page: 'jquery-ui/date',
    person: (page) => clicks(page.locator('#field'), page.getByTitle('Next'), text(page, '18')),
    inputs: [['date', '2027-04-18', '2026-11-05']],
    posts: [{ date: '04/18/2027' }, { date: '11/05/2026' }],
  },
  autocomplete: {
    page: 'jquery-ui/autocomplete',
    person: async (page) => {
      await type(page.getByLabel('Country'), 'nor');
      await page.locator('.ui-menu').getByText('Norway').click();
    },
    inputs: [['text', 'Norway', 'Guinea']],
    posts: [{ country: 'Norway' }, { country: 'Guinea' }],
  },
});

suite('react-datepicker', {
  calendar: {
    page: 'react-datepicker/date',
    person: (page) => clicks(page.getByLabel('Check-in'), text(page, '18')),
    inputs: [['date', '2027-03-18', '2027-07-01']],
    posts: [{ day: '2027-03-18' }, { day: '2027-07-01' }],
  },
});

suite('Mantine', {
  Select: {
    page: 'mantine/select',
    person: (page) => clicks(page.getByPlaceholder('Pick one'), option(page, 'Canada')),
    inputs: [['text', 'Canada', 'Peru']],
    posts: [{ country: 'canada' }, { country: 'peru' }],
  },
  Slider: {
    page: 'mantine/slider',
    person: (page) =>
      drag(
        page.getByRole('slider'),
        page.locator('.mantine-Slider-track'),
        0.6,
        0.5,
        page.locator('[aria-valuenow="60"]'),
      ),
    inputs: [['number', 60, 35]],
    posts: [{ progress: '60' }, { progress: '35' }],
  },
});

suite('Element Plus', {
  Select: {
    page: 'element-plus/select',
    person: (page) => clicks(page.locator('.el-select'), option(page, 'Canada')),
    inputs: [['text', 'Canada', 'Niger']],
    posts: [{ picked: 'canada' }, { picked: 'niger' }],
  },
  DatePicker: {
    page: 'element-plus/date',
    person: (page) => clicks(page.getByPlaceholder('Pick a day'), text(page, '18')),
    inputs: [['date', '2027-03-18', '2028-01-31']],
    posts: [{ picked: '2027-03-18' }, { picked: '2028-01-31' }],
  },
});
