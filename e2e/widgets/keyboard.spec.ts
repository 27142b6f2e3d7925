import { type } from '../engine/studio';
import { suite } from './suite';

suite('Plain', {
  'a key that the page is slow to answer': {
    html: `<p>Press K to archive.</p><script>onkeydown = ({ key }) => {
      for (const until = performance.now() + 900; performance.now() < until; );
      if (key === 'k') did('archive');
    };</script>`,
    person: async (page) => {
      await page.locator('#save').waitFor();
      await page.waitForLoadState();
      await page.keyboard.press('k');
    },
    posts: [{ did: 'archive' }],
  },
  'a mask that reads only keypress, and rewrites the field when it is left': {
    html: `<label>Account <input id=account></label><script>
      let keys = '';
      account.addEventListener('keypress', ({ key }) => { keys += key; });
      account.addEventListener('blur', () => put('account', (account.value = keys)));
    </script>`,
    person: (page) => type(page.getByLabel('Account'), '40417'),
    inputs: [['text', '40417', '99120']],
    posts: [{ account: '40417' }, { account: '99120' }],
  },
  paste: {
    html: `<label>Reference <input oninput="put('reference', value)"></label>`,
    person: async (page) => {
      // Stands for copying in another program.
      await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await page.getByLabel('Reference').click();
      await page.evaluate(() => navigator.clipboard.writeText('INV-2041'));
      await page.keyboard.press('ControlOrMeta+V');
    },
    inputs: [['text', 'INV-2041', 'INV-7']],
    posts: [{ reference: 'INV-2041' }, { reference: 'INV-7' }],
  },
  'Chinese input method with a confirming Enter': {
    html: `<form onsubmit="put('submitted', true); return false"><input aria-label=City oninput="put('city', value)"></form>`,
    person: async (page) => {
      await page.getByLabel('City').click();
      const session = await page.context().newCDPSession(page);
      // While an input method is composing, every key has the code 229.
      const key = (type: 'rawKeyDown' | 'keyUp', key: string) =>
        session.send('Input.dispatchKeyEvent', { type, key, windowsVirtualKeyCode: 229 });
      for (const text of ['b', 'bei', 'beijing', '北京']) {
        await key('rawKeyDown', 'Process');
        await session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
      }
      await key('rawKeyDown', 'Enter');
      await session.send('Input.insertText', { text: '北京' });
      await key('keyUp', 'Enter');
      await session.detach();
    },
    inputs: [['text', '北京', '上海']],
    posts: [{ city: '北京' }, { city: '上海' }],
  },
  'split code boxes': {
    html: `<fieldset><legend>Voucher</legend>${'<input maxlength=1 style="width:28px"> '.repeat(6)}</fieldset>
      <script>app.oninput = ({ target }) => {
        put('voucher', [...app.querySelectorAll('input')].map((box) => box.value).join(''));
        if (target.value) target.nextElementSibling?.focus();
      };</script>`,
    person: (page) => type(page.getByRole('textbox').first(), 'K7PQ2M'),
    inputs: [['text', 'K7PQ2M', 'ZX81AB']],
    posts: [{ voucher: 'K7PQ2M' }, { voucher: 'ZX81AB' }],
  },
  'typed date with a placeholder': {
    html: `<span>Delivery day</span> <input placeholder=DD.MM.YYYY oninput="put('day', value)">`,
    person: (page) => type(page.getByRole('textbox'), '03.04.2027'),
    inputs: [['date', '2027-04-03', '2028-11-09']],
    posts: [{ day: '03.04.2027' }, { day: '09.11.2028' }],
  },
  'typed date that is unambiguous': {
    html: `<label>Shipped on <input oninput="put('day', value)"></label>`,
    person: (page) => type(page.getByRole('textbox'), '03/25/2027'),
    inputs: [['date', '2027-03-25', '2028-11-09']],
    posts: [{ day: '03/25/2027' }, { day: '11/09/2028' }],
  },
});
