import { expect } from '@playwright/test';
import { type } from '../engine/studio';
import { clicks, drag, option, text, upload, wheelTo } from './situation';
import { suite } from './suite';

suite('MUI', {
  Select: {
    page: 'mui/select',
    person: (page) => clicks(page.getByRole('combobox'), option(page, 'Canada')),
    inputs: [['text', 'Canada', 'Niger']],
    posts: [{ country: 'canada' }, { country: 'niger' }],
  },
  'multi Select': {
    page: 'mui/multi',
    person: async (page) => {
      await clicks(page.getByRole('combobox'), option(page, 'Billing'), option(page, 'Refund'));
      await page.keyboard.press('Escape');
    },
    inputs: [['list', ['Billing', 'Refund'], ['Urgent', 'Hardware', 'Shipping']]],
    posts: [{ tags: 'billing|refund' }, { tags: 'urgent|hardware|shipping' }],
  },
  Autocomplete: {
    page: 'mui/autocomplete',
    person: async (page) => {
      await type(page.getByRole('combobox'), 'nor');
      await option(page, 'Norway').click();
    },
    inputs: [['text', 'Norway', 'Guinea']],
    posts: [{ country: 'Norway' }, { country: 'Guinea' }],
  },
  'Switch and RadioGroup': {
    page: 'mui/toggles',
    person: (page) => clicks(page.getByLabel('Gift wrap'), text(page, 'Van')),
    inputs: [
      ['boolean', true, false],
      ['text', 'Van', 'Collect'],
    ],
    posts: [
      { gift: 'true', delivery: 'van' },
      { gift: 'false', delivery: 'collect' },
    ],
  },
  Slider: {
    page: 'mui/slider',
    person: (page) => drag(page.locator('.MuiSlider-thumb'), page.locator('.MuiSlider-rail'), 0.6),
    inputs: [['number', 60, 37]],
    posts: [{ discount: '60' }, { discount: '37' }],
  },
  DatePicker: {
    page: 'mui/date',
    person: (page) => clicks(page.getByLabel('Choose date'), page.getByRole('gridcell', { name: '18' })),
    inputs: [['date', '2027-03-18', '2027-08-05']],
    posts: [{ due: '2027-03-18' }, { due: '2027-08-05' }],
  },
});

suite('Ant Design', {
  'Select with a long virtual list': {
    page: 'antd/long',
    person: async (page) => {
      const list = page.locator('.ant-select-dropdown');
      await page.locator('.ant-select').click();
      await wheelTo(list, list.getByTitle('Branch 25'), 160);
      await list.getByTitle('Branch 25').click();
    },
    inputs: [['text', 'Branch 25', 'Branch 140']],
    posts: [{ branch: 'branch 25' }, { branch: 'branch 140' }],
  },
  'searchable Select': {
    page: 'antd/search',
    person: async (page) => {
      await type(page.locator('.ant-select'), 'can');
      await page.getByTitle('Canada').click();
    },
    inputs: [['text', 'Canada', 'Niger']],
    posts: [{ country: 'canada' }, { country: 'niger' }],
  },
  'multiple Select': {
    page: 'antd/multi',
    person: (page) => clicks(page.locator('.ant-select'), page.getByTitle('Billing'), page.getByTitle('Refund')),
    inputs: [['list', ['Billing', 'Refund'], ['Shipping']]],
    posts: [{ tags: 'billing|refund' }, { tags: 'shipping' }],
  },
  DatePicker: {
    page: 'antd/date',
    person: (page) => clicks(page.getByLabel('Start date'), page.getByTitle('2027-03-18')),
    inputs: [['date', '2027-03-18', '2026-12-01']],
    posts: [{ start: '2027-03-18' }, { start: '2026-12-01' }],
  },
  'hover Dropdown': {
    page: 'antd/menu',
    person: async (page) => {
      await text(page, 'Actions').hover();
      await text(page, 'Archive').click();
    },
    posts: [{ action: 'Archive' }],
  },
  Slider: {
    page: 'antd/slider',
    person: (page) => drag(page.getByRole('slider'), page.locator('.ant-slider-rail'), 0.6),
    inputs: [['number', 60, 83]],
    posts: [{ volume: '60' }, { volume: '83' }],
  },
  Upload: {
    page: 'antd/upload',
    person: (page, folder) => upload(text(page, 'Click to upload'), folder),
    inputs: [['file', 'march.txt', 'april.txt']],
    posts: [{ file: 'march.txt: March figures' }, { file: 'april.txt: April figures' }],
  },
});

const CONTROL = '[class$="-control"]';

suite('React Select', {
  'single, by mouse': {
    page: 'react-select/single',
    person: (page) => clicks(page.locator(CONTROL), option(page, 'Canada')),
    inputs: [['text', 'Canada', 'Peru']],
    posts: [{ country: 'canada' }, { country: 'peru' }],
  },
  'single, by typing and Enter': {
    page: 'react-select/labelled',
    person: async (page) => {
      await type(page.locator(CONTROL), 'den');
      await expect(page.getByRole('option')).toHaveText(['Denmark']);
      await page.keyboard.press('Enter');
    },
    inputs: [['text', 'Denmark', 'Niger']],
    posts: [{ country: 'denmark' }, { country: 'niger' }],
  },
  multi: {
    page: 'react-select/multi',
    person: (page) =>
      clicks(page.locator(CONTROL), option(page, 'Billing'), page.locator(CONTROL), option(page, 'Refund')),
    inputs: [['list', ['Billing', 'Refund'], ['Urgent', 'Hardware', 'Shipping']]],
    posts: [{ tags: 'billing|refund' }, { tags: 'urgent|hardware|shipping' }],
  },
  async: {
    page: 'react-select/async',
    person: async (page) => {
      await type(page.locator(CONTROL), 'jap');
      await option(page, 'Japan').click();
    },
    inputs: [['text', 'Japan', 'Guinea']],
    posts: [{ country: 'japan' }, { country: 'guinea' }],
  },
});
