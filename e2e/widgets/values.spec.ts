/** What is recorded as a value, and how another value is put in its place. */
import { type } from '../engine/studio';
import { clicks, text } from './situation';
import { suite } from './suite';

const PEOPLE = `<label>Assignee <input id=who></label><div id=list style="position:absolute;background:white"></div>
  <script>let at = -1, found = [];
    const draw = () => list.innerHTML = found.map(([name, team], index) =>
      '<div class="item' + (index === at ? ' active' : '') + '" onmousedown="take(' + index + ')"><b>' + name + '</b> <small>' + team + '</small></div>').join('');
    function take(index) { put('who', who.value = found[index][0]); found = []; draw(); }
    who.oninput = () => {
      found = [['Joanne Lee', 'Sales'], ['Ann Lee-Smith', 'IT'], ['Ann Lee', 'HR'], ['Bob Ray', 'IT']].filter(([name]) => name.toLowerCase().includes(who.value.toLowerCase()));
      at = -1; draw();
    };
    who.onkeydown = ({ key }) => { if (key === 'ArrowDown') { at++; draw(); } if (key === 'Enter') take(at); };</script>`;

const PAY = `<label>Amount <input id=amount></label>
  <button onclick="confirm(amount.value > 500 ? 'WARNING: this overdraws the account. Continue?' : 'Send £' + amount.value + '?') && did(amount.value)">Pay</button>`;

const pay: Parameters<typeof suite>[1][string]['person'] = async (page) => {
  page.once('dialog', (dialog) => dialog.accept());
  await type(page.getByLabel('Amount'), '20');
  await text(page, 'Pay').click();
};

suite('Values', {
  'autocomplete without roles, by keys, whose options have a second part': {
    html: PEOPLE,
    person: async (page) => {
      await type(page.getByLabel('Assignee'), 'bo');
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
    },
    inputs: [['text', 'Bob Ray', 'Ann Lee']],
    posts: [{ who: 'Bob Ray' }, { who: 'Ann Lee' }],
  },
  'a searchable dropdown over a native select gives its choices': {
    page: 'tom-select/single',
    person: (page) => clicks(page.locator('.ts-control'), page.locator('.ts-dropdown').getByText('Peru')),
    inputs: [['text', 'Peru', 'Atlantis']],
    posts: [{ picked: 'peru' }],
    fails: ['must be one of'],
  },
  'the same question with another amount': {
    html: PAY,
    person: pay,
    inputs: [['text', '20', '35']],
    posts: [{ did: '20' }, { did: '35' }],
  },
  'another question stops the run': {
    html: PAY,
    person: pay,
    inputs: [['text', '20', '600']],
    posts: [{ did: '20' }],
    fails: ['WARNING: this overdraws the account'],
  },
  'a date whose format stands beside the field': {
    html: `<p><label>Born <input oninput="put('born', value)"></label> <small>(DD/MM/YYYY)</small></p>`,
    person: (page) => type(page.getByLabel('Born'), '05/06/1990'),
    inputs: [['date', '1990-06-05', '2028-09-02']],
    posts: [{ born: '05/06/1990' }, { born: '02/09/2028' }],
  },
  'checkbox group, toggle buttons and radio buttons with a second part': {
    html: `<fieldset onchange="put('on', [...this.querySelectorAll(':checked')].map((box) => box.value))"><legend>Toppings</legend>
      ${['Ham', 'Olives', 'Egg', 'Corn'].map((name) => `<label><input type=checkbox value=${name} ${name === 'Olives' ? 'checked' : ''}>${name}</label>`).join('')}</fieldset>
      <h3>Size</h3><div>${['Small', 'Medium', 'Large'].map((name) => `<button aria-pressed=false onclick="for (const each of parentNode.children) each.ariaPressed = each === this; put('size', '${name}')">${name}</button>`).join('')}</div>
      <fieldset onchange="put('by', event.target.value)"><legend>Shipping</legend>
      <label><input type=radio name=by value=slow><b>Standard</b> <small>3–5 days £2.99</small></label>
      <label><input type=radio name=by value=fast><b>Express</b> <small>Tomorrow £7.99</small></label></fieldset>`,
    person: (page) => clicks(page.getByLabel('Ham'), text(page, 'Egg'), text(page, 'Medium'), text(page, 'Express')),
    inputs: [
      ['list', ['Ham', 'Olives', 'Egg'], ['Ham', 'Corn']],
      ['text', 'Medium', 'Large'],
      ['text', 'Express', 'Standard'],
    ],
    posts: [
      { on: 'Ham|Olives|Egg', size: 'Medium', by: 'fast' },
      { on: 'Ham|Corn', size: 'Large', by: 'slow' },
    ],
  },
});
