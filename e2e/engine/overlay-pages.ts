/** Overlays of many kinds, for one small form. Each tells the site what was pressed in it. */
import type { Site } from './site';
import { point, type Recorded, type Studio, type } from './studio';

const FORM = `<main id=app><h1>Visitors</h1><label>Name <input id=who></label>
  <button id=add onclick="fetch('/add', { method: 'POST', body: 'who=' + who.value }).then(() => out.textContent = 'Added ' + who.value)">Add</button>
  <p id=out></p></main>`;

const KIT = `<script>
  const tell = (what) => fetch('/tell', { method: 'POST', body: new URLSearchParams({ what }) });
  /** Any button but a data-stay one tells its words and the boxes that are on, and takes the overlay away. */
  function wire(root, gone) {
    for (const button of root.querySelectorAll('button:not([data-stay])')) button.onclick = (event) => {
      if (button.hasAttribute('data-real') && !event.isTrusted) return;
      tell([button.textContent.trim(), ...[...root.querySelectorAll(':checked')].map(({ name }) => name)].join(' '));
      gone();
    };
  }
  function show(markup, { shadow, inert, bar } = {}) {
    const host = document.body.appendChild(document.createElement('div'));
    const root = shadow ? host.attachShadow({ mode: 'open' }) : host;
    root.innerHTML = bar ? '<div style="position:fixed;bottom:0;left:0;right:0;background:#eee;padding:20px">' + markup + '</div>'
      : '<div style="position:fixed;inset:0;background:#0008"></div><div style="position:fixed;top:30%;left:30%;width:40%;background:white;padding:20px">' + markup + '</div>';
    if (inert) { app.inert = true; app.ariaHidden = 'true'; }
    window.gone = () => { host.remove(); app.inert = false; app.ariaHidden = null; };
    wire(root, gone);
    root.querySelector('[autofocus]')?.focus();
  }
</script>`;

const buttons = (...labels: string[]): string => labels.map((label) => `<button>${label}</button>`).join(' ');
const show = (markup: string, options = {}): string => `show(${JSON.stringify(markup)}, ${JSON.stringify(options)})`;
export const now = (markup: string, options = {}): string => `<script>${show(markup, options)}</script>`;
const on = (event: string, markup: string, options = {}): string =>
  `<script>who.addEventListener('${event}', () => ${show(markup, options)}, { once: true })</script>`;

const COOKIES = '<p>We use cookies to improve this website.</p>';
export const BANNER = COOKIES + buttons('Accept all', 'Reject all');
export const NEWSLETTER = `<h2>Join our newsletter</h2><input autofocus aria-label=Name oninput="tell('typed')">${buttons('Subscribe', 'No thanks')}`;
const SETTINGS = `${COOKIES}<button>Accept all</button><button data-stay onclick="more.hidden = false">Manage options</button><button aria-label=Close>×</button>
  <div id=more hidden><label><input type=checkbox name=needed checked disabled> Necessary</label>
  <label><input type=checkbox name=ads checked> Advertising</label><label><input type=checkbox name=unsold> Do not sell my data</label>
  <fieldset><legend>Statistics</legend><label><input type=radio name=stats checked> On</label><label><input type=radio name=stats onchange="this.name = 'nostats'"> Off</label></fieldset>
  <button>Save choices</button></div>`;

/** What is added to the form, and what the site must be told. */
export const DISMISSED: Record<string, [markup: string, told: string[]]> = {
  'a bar that covers nothing': [now(BANNER, { bar: true }), ['Reject all']],
  'a banner with a backdrop, after typing': [on('input', BANNER), ['Reject all']],
  'one that comes as the pointer reaches the button': [
    `<script>add.addEventListener('pointerover', () => ${show(BANNER)}, { once: true })</script>`,
    ['Reject all'],
  ],
  'in a shadow root, with the page inert': [
    now(`<p>Wir verwenden Cookies.</p>${buttons('Alle akzeptieren', 'Nur notwendige')}`, { shadow: true, inert: true }),
    ['Nur notwendige'],
  ],
  'in a frame of another site': [
    `${now('<iframe src="OTHER/frame" style="width:100%;height:200px"></iframe>')}<script>onmessage = () => gone()</script>`,
    ['Continuer sans accepter'],
  ],
  'settings only': [now(SETTINGS), ['Save choices needed unsold nostats']],
  'accept or close': [now(`${COOKIES}<button>Accept</button><button aria-label=Close>×</button>`), ['×']],
  'a mere notice': [now(`<p>当サイトはCookieを使用しています。</p>${buttons('同意する')}`), ['同意する']],
  'one that heeds only real input': [
    now(`${COOKIES}<button>Accept</button><button data-real>Decline</button>`),
    ['Decline'],
  ],
  'a newsletter that takes the focus in mid-typing': [on('keydown', NEWSLETTER, { inert: true }), ['No thanks']],
  'a survey over a banner': [
    now(BANNER, { bar: true }) + now(`<h2>How are we doing?</h2>${buttons('Take the survey', 'Maybe later')}`),
    ['Reject all', 'Maybe later'],
  ],
  'what is new, as a modal dialog': [
    `<dialog id=news><h2>What’s new</h2><p>You can now delete in bulk.</p><button>Got it</button></dialog>
      <script>wire(news, () => news.close()); news.showModal()</script>`,
    ['Got it'],
  ],
  'an offer that is not in the way': [now(`<p>Get our app</p>${buttons('Install', 'Not now')}`, { bar: true }), []],
};

/** What is added to the form, and how the failure must name it. */
export const LEFT_ALONE: Record<string, [markup: string, named: string]> = {
  terms: [now(`<h2>We have updated our terms</h2>${buttons('I agree', 'Not now')}`), 'terms that must be agreed to'],
  'a paid choice': [now(COOKIES + buttons('Accept all', 'Reject and subscribe', '×')), 'agreeing and paying'],
  'a question': [on('input', `<p>Send the newsletter to this visitor?</p>${buttons('Yes', 'No')}`), 'a question'],
  'an error': [now(`<p>The survey could not be loaded.</p>${buttons('Close')}`), 'an error'],
  'a warning that names a discount': [now(`<p>The 20% discount has ended.</p>${buttons('Close')}`), 'a notice'],
  'an order of cookies': [now(`<p>Ann orders 12 boxes of cookies.</p>${buttons('Accept', 'Reject')}`), '12 boxes'],
};

export function serveForm(site: Site, extra = ''): void {
  site.on('/', FORM + KIT + extra.replace('OTHER', site.otherUrl));
  site.on('/add', () => ({ json: {} })).on('/tell', () => ({ json: {} }));
  site.on(
    '/frame',
    `${KIT}<p>Avec votre accord, nous utilisons des cookies.</p>${buttons('Tout accepter', 'Continuer sans accepter')}
      <script>wire(document, () => setTimeout(() => parent.postMessage('', '*'), 50))</script>`,
  );
  site.asked.length = 0;
}

export function told(site: Site): string[] {
  return site.posted('/tell').map(({ what = '' }) => what);
}

/** The person first presses the buttons named in `presses`. */
export function recordForm(studio: Studio, site: Site, ...presses: string[]): Promise<Recorded> {
  return studio.record(site.url, async (page) => {
    for (const name of presses) await page.getByRole('button', { name }).click();
    await type(page.locator('#who'), 'Ann');
    await page.locator('#add').click();
    await point(page.getByText('Added Ann'));
  });
}
