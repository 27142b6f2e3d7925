/** The functions that an exported test may need. Only those that it uses are written, at its end. @english-only */
export const HELPERS = {
  exactly: String.raw`/** The whole text, whatever its case and spacing, and with any icon, asterisk, colon, or count or shortcut key in brackets. */
function exactly(text: string, around = ''): RegExp {
  const asCode = (mark: string) => '\\x' + mark.charCodeAt(0).toString(16).padStart(2, '0');
  const plain = text.trim().replace(/[^\w\s\x80-\uffff]/g, asCode).replace(/\s+/g, '\\s+');
  const marks = '[\\s*:：\\ue000-\\uf8ff]*';
  return new RegExp('^' + marks + around + plain + around + marks + '(\\(\\d[\\d,.+]*\\)|\\[([a-z]+[-+])*[a-z]\\])?\\s*$', 'i');
}`,
  label: String.raw`/** The words on a link or a button, which may have a count beside them, as in "48 Open" or "Inbox 3". */
function label(text: string): RegExp {
  return exactly(text, '(\\s*\\d[\\d,.]*[k+]?\\s*)?');
}`,
  starting: `/** A dropdown's own words. Its options may follow them, hidden. */
function starting(text: string): RegExp {
  return new RegExp(exactly(text).source.slice(0, -1), 'i');
}`,
  inEntry: `/** The target in the innermost of the entries that shows the text. */
function inEntry(entries: Locator, text: Locator, target: Locator): Locator {
  const matching = entries.filter({ has: text }).filter({ has: target });
  return matching.filter({ hasNot: matching }).locator(target);
}`,
  answerTo: `/** The site's next answer to this request, which must not be an error. An asterisk is any part of the path. */
async function answerTo(page: Page, method: string, address: string): Promise<void> {
  const wanted = address.split('/');
  const predicate = (each: Response) => {
    const parts = each.url().replace(/[?#].*/, '').split('/');
    const isThere = parts.length === wanted.length && wanted.every((part, at) => part === '*' || part === parts[at]);
    return isThere && each.request().method() === method;
  };
  const response = await page.context().waitForEvent('response', { predicate, timeout: ANSWER_LIMIT });
  expect(response.status(), method + ' ' + address).toBeLessThan(400);
}`,
  nextPage: `/** The next page, which must not be an error. A site that redirects after a form shows the form again to refuse it. */
async function nextPage(page: Page, { redirects = false } = {}): Promise<void> {
  const requests: Request[] = [];
  const note = (each: Request) => each.isNavigationRequest() && each.frame() === page.mainFrame() && requests.push(each);
  page.on('request', note);
  await page.waitForEvent('domcontentloaded', { timeout: ANSWER_LIMIT }).finally(() => page.off('request', note));
  const last = requests.at(-1);
  expect((await last?.response())?.status() ?? 200, 'the status of ' + page.url()).toBeLessThan(400);
  if (redirects) expect(last?.method() === 'POST' && !last.redirectedFrom(), 'The site did not accept the form.').toBe(false);
}`,
  answerDialogs: `/** Answers the next dialogs: true is OK, false is Cancel, and a text is typed into a prompt. */
function answerDialogs(page: Page, answers: (boolean | string)[]): Promise<void> {
  return new Promise((done) => {
    page.on('dialog', async function answer(dialog) {
      const given = answers.shift();
      const isLast = answers.length === 0;
      if (isLast) page.off('dialog', answer);
      await (given === false ? dialog.dismiss() : dialog.accept(given === true ? undefined : given));
      if (isLast) done();
    });
  });
}`,
  setChecked: `/** Also for a styled box, whose real input is hidden or covered. */
async function setChecked(box: Locator, checked: boolean): Promise<void> {
  await expect(box).toBeEnabled();
  if ((await box.isChecked()) === checked) return;
  await box.dispatchEvent('click');
}`,
  scrollUntil: `/** A long list draws an entry only when it is scrolled to. */
async function scrollUntil(page: Page, target: Locator, stride: number): Promise<void> {
  await expect(async () => {
    await page.mouse.wheel(0, stride);
    await expect(target.first()).toBeAttached({ timeout: 300 });
  }).toPass({ intervals: [0], timeout: STEP_LIMIT });
}`,
  enter: `/** Fills a field, or chooses from a list. The recording does not say which it is. */
async function enter(field: Locator, value: string): Promise<void> {
  await field.waitFor();
  await ((await field.locator('option').count()) > 0 ? field.selectOption(value) : field.fill(value));
}`,
  searchFor: String.raw`/** A site may search by less than an option shows: "Paris" for "Paris, France". */
function searchFor(option: string): string {
  return option.split(/\s*[,(]/)[0] || option;
}`,
  pickOption: `/** The option with exactly this text, or else the only one that holds it. */
async function pickOption(options: Locator, text: string): Promise<void> {
  const holding = options.filter({ hasText: text });
  await holding.first().waitFor();
  const exact = holding.filter({ hasText: exactly(text) });
  await ((await exact.count()) > 0 ? exact : holding).click();
}`,
  typeSecret: `/** Types a secret, and only on the site where it was recorded. */
async function typeSecret(field: Locator, secret: string, site: string): Promise<void> {
  const frame = await (await field.elementHandle())?.ownerFrame();
  expect(new URL(frame?.url() ?? '').origin, 'the site that asks for the secret').toBe(site);
  await field.fill(secret);
}`,
  oneTimeCode: `/** The present code of an authenticator, from its key or its otpauth:// link. */
function oneTimeCode(key: string): string {
  const given = key.startsWith('otpauth:') ? new URL(key).searchParams : new URLSearchParams({ secret: key });
  const letters = (given.get('secret') ?? '').toUpperCase().match(/[A-Z2-7]/g) ?? [];
  const bits = letters.map((letter) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'));
  const bytes = Buffer.from((bits.join('').match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(Date.now() / 1000 / Number(given.get('period') ?? 30)), 4);
  const digest = createHmac(given.get('algorithm') ?? 'sha1', bytes).update(counter).digest();
  const code = digest.readUInt32BE(digest.readUInt8(digest.length - 1) & 15) & 0x7fffffff;
  return String(code).padStart(10, '0').slice(-Number(given.get('digits') ?? 6));
}`,
  showsText: `/** Whether the page or one of its frames shows the text. */
async function showsText(page: Page, text: string): Promise<boolean> {
  const counts = page.frames().map((frame) => frame.getByText(text).filter({ visible: true }).count().catch(() => 0));
  return (await Promise.all(counts)).some((count) => count > 0);
}`,
  holds: `/** Whether a check passes. */
function holds(check: Promise<void>): Promise<boolean> {
  return check.then(() => true, () => false);
}`,
  notWritten: `/** The steps after one that is missing would act on a page that is not as recorded. */
function notWritten(step: string): void {
  throw new Error(step + ' could not be exported. Write it here.');
}`,
};

export type Helper = keyof typeof HELPERS;
