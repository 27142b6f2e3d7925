/** A search that opens its only hit must never pass for one that found nothing. */
import { expect } from '@playwright/test';
import { givesRows } from '../../shared/reading';
import { type Reply, redirect, type Site, search, table } from '../engine/site';
import { point, type Studio, test, type } from '../engine/studio';

const INITECH = { name: 'Initech', city: 'Derby', code: '0999' };
const FORM = '<form action=/><label>Customer <input name=q></label></form>';
const FACTS = '<dl><dt>City<dd>Derby<dt>Code<dd>0999<dt>Phone<dd>0113 496 0000</dl>';
const page = (title: string, body: string): string =>
  `<title>${title} - Office</title>${FORM}<main><h1>${title}</h1>${body}</main>`;

function record(studio: Studio, site: Site, opensRow = false) {
  return studio.record(site.url, async (tab) => {
    await type(tab.getByLabel('Customer'), 'acme\n');
    await tab.waitForURL(/acme/);
    await point(tab.getByText('York'));
    if (!opensRow) return;
    await tab.getByRole('link', { name: 'Acme Ltd' }).click();
    await point(tab.locator('#motto'));
  });
}

for (const isEarlier of [false, true]) {
  test(`a table’s only hit${isEarlier ? ', in a flow that an earlier version recorded' : ''}`, async ({
    studio,
    site,
  }) => {
    let answer: string | Reply = page('Customers', table(search('acme')));
    let own = page('Initech', `${FACTS}<h2>Orders</h2><p>No orders found.</p>`);
    site.on('/', ({ fields }) => (fields.q ? answer : page('Customers', '')));
    site.on('/c/0999', () => own).on('/none', page('Sorry', '<p>No results. Try other words.</p>'));
    const flow = await record(studio, site);
    const steps = flow.flow.steps.map((step) =>
      step.kind === 'read' && givesRows(step.reading)
        ? { ...step, reading: { ...step.reading, page: undefined } }
        : step,
    );
    if (isEarlier) await flow.edit({ steps });
    const rowsWith = async (reply: typeof answer, customer = 'initech') => {
      answer = reply;
      const { result, problem } = await flow.run({ customer });
      return problem ?? Object.values(result ?? {})[0];
    };
    const jump = redirect('/c/0999');
    expect(await rowsWith(jump)).toEqual([INITECH]);
    expect(await rowsWith(jump, '0999')).toEqual([INITECH]);
    expect(
      await rowsWith(page('Customers', '<script>setTimeout(() => location.replace("/c/0999"), 100)</script>')),
    ).toEqual([INITECH]);
    expect(await rowsWith(page('Customers', '<meta http-equiv=refresh content="1;url=/c/0999">'))).toEqual([INITECH]);
    expect(await rowsWith(own)).toEqual([INITECH]);
    expect(await rowsWith(redirect('/none'), 'nobody')).toEqual([]);
    expect(await rowsWith(page('Customers', ''), 'nobody')).toEqual([]);
    for (const body of [
      '<p>Makers of software, in Derby.</p>',
      '<table><tr><th>Order<th>Total<tr><td>7<td>12</table>',
    ]) {
      own = page('Initech', body);
      expect(await rowsWith(jump)).toMatchObject({
        code: 'target_missing',
        message: expect.stringContaining(`another kind of page: “Initech - Office”, at ${site.url}/c/0999`),
      });
    }
  });
}

test('the only hit of cards has its link, and the values of its own page', async ({ studio, site }) => {
  site.on('/', ({ fields: { q } }) => {
    const rows = q ? search(q) : [];
    const cards = rows.map(
      ({ name, city, code }) => `<li><h3><a href=/c/${code}>${name}</a></h3><p class=city>${city}`,
    );
    return rows.length === 1 ? redirect(`/c/${rows[0]?.code}`) : page('Customers', `<ul>${cards.join('')}</ul>`);
  });
  for (const { name, city, code } of search())
    site.on(`/c/${code}`, page(name, `<p>City: ${city}</p><blockquote id=motto>Best in ${city}</blockquote>`));
  const flow = await record(studio, site, true);
  expect(await flow.result({ customer: 'initech' })).toEqual([
    { title: 'Initech', city: 'Derby', link: `${site.url}/c/0999`, motto: 'Best in Derby' },
  ]);
  expect(await flow.result({ customer: 'nobody' })).toEqual([]);
});
