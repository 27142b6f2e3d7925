import { expect } from '@playwright/test';
import { AskingClient } from '../server/order-desk';
import { test, type } from './studio';

const NOTE = `<label>Title <input id=title></label> <label>Text <input id=text></label> <button id=send>Send</button>
  <p id=state></p><script>
  const post = (path) => fetch(path, { method: 'POST', body: new URLSearchParams({ text: text.value }) });
  let timer;
  title.oninput = () => fetch('/suggest', { method: 'POST', body: new URLSearchParams({ q: title.value }) });
  text.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => post('/draft').then(() => { state.textContent = 'Draft kept'; }), 500);
  };
  send.onclick = () => {
    clearTimeout(timer);
    post('/notes').then(() => { state.textContent = 'Sent'; });
  };</script>`;

for (const isSeen of [true, false]) {
  test(`approval comes before an autosave that the recording ${isSeen ? 'saw' : 'missed'} @slow`, async ({
    studio,
    site,
  }) => {
    site.on('/', NOTE).on('*', () => ({ json: {} }));
    const { detail, flow } = await studio.record(site.url, async (page) => {
      await type(page.getByLabel('Title'), 'Plan');
      if (!isSeen) await page.evaluate('text.oninput = null');
      await type(page.getByLabel('Text'), 'First');
      if (isSeen) await page.getByText('Draft kept').waitFor();
      await page.getByRole('button').click();
      await page.getByText('Sent').waitFor();
    });
    await studio.host.call('publishFlow', { id: detail.id });
    const client = await new AskingClient().join(studio.cli);
    const written = () => site.asked.filter(({ fields }) => fields.text === 'Second').map(({ path }) => path);
    const writtenWhenAsked: string[][] = [];
    for (const action of ['decline', 'accept'] as const) {
      client.answer = () => {
        writtenWhenAsked.push(written());
        return { action };
      };
      const reply = await client.call(flow.name, { title: 'Other', text: 'Second' });
      expect(reply.isError ?? false, JSON.stringify(reply)).toBe(action === 'decline');
    }
    await client.close();
    expect(writtenWhenAsked).toEqual([[], []]);
    expect(written()).toEqual(['/draft', '/notes']);
  });
}
