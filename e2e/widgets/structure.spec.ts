import { type } from '../engine/studio';
import { text, upload } from './situation';
import { suite } from './suite';

const ATTACH = `async function attach({ target: { files: [file] } }) {
  put('file', file.name + ': ' + await file.text()); note.textContent = 'Attached ' + file.name; }`;

/** A one-page PDF with a line of text. */
function pdf(line: string): string {
  const stream = `BT /F1 18 Tf 40 100 Td (${line}) Tj ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>',
    `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
  ];
  let body = '%PDF-1.4\n';
  let table = 'xref\n0 6\n0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${body}${table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF\n`;
}

suite('Plain', {
  prompt: {
    html: `<button onclick="did(prompt('Name of the new folder?', 'Untitled'))">New folder</button>`,
    person: async (page) => {
      page.once('dialog', (dialog) => dialog.accept('Receipts'));
      await text(page, 'New folder').click();
      await page.getByText('Done:').waitFor();
    },
    inputs: [['text', 'Receipts', 'Contracts']],
    posts: [{ did: 'Receipts' }, { did: 'Contracts' }],
  },
  'late pop-up that closes itself': {
    html: `<button onclick="setTimeout(() => window.open('/approve', 'approve', 'width=700,height=500'), 700)">Ask for approval</button>`,
    routes: {
      '/approve': () => ({
        body: '<!doctype html><label>Approver <input id=who></label><button onclick="opener.did(who.value); window.close()">Approve</button>',
      }),
    },
    person: async (page) => {
      const [popup] = await Promise.all([page.waitForEvent('popup'), text(page, 'Ask for approval').click()]);
      await type(popup.getByLabel('Approver'), 'Finance');
      await text(popup, 'Approve').hover();
      await popup.mouse.down();
      // The window may be gone before the browser confirms the release.
      await Promise.all([popup.waitForEvent('close'), popup.mouse.up().catch(() => undefined)]);
      await page.getByText('Done:').waitFor();
    },
    inputs: [['text', 'Finance', 'Legal']],
    posts: [{ did: 'Finance' }, { did: 'Legal' }],
  },
  'upload through a hidden input': {
    html: `<button onclick="picker.click()">Attach report</button><input id=picker type=file hidden onchange="attach(event)"><script>${ATTACH}</script>`,
    person: (page, folder) => upload(text(page, 'Attach report'), folder),
    inputs: [['file', 'march.txt', 'april.txt']],
    posts: [{ file: 'march.txt: March figures' }, { file: 'april.txt: April figures' }],
  },
  'upload through a detached input': {
    html: `<button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: attach }).click()">Import</button><script>${ATTACH}</script>`,
    person: (page, folder) => upload(text(page, 'Import'), folder),
    inputs: [['file', 'march.txt', 'april.txt']],
    posts: [{ file: 'march.txt: March figures' }, { file: 'april.txt: April figures' }],
  },
  'generated CSV download': {
    html: `<label>Region <input id=area oninput="put('region', value)"></label><button id=csv>Export</button>
      <script>csv.onclick = () => {
        const href = URL.createObjectURL(new Blob(['region,total\\n' + area.value + ',42'], { type: 'text/csv' }));
        Object.assign(document.createElement('a'), { href, download: area.value + '.csv' }).click();
      };</script>`,
    person: async (page) => {
      await type(page.getByLabel('Region'), 'north');
      await Promise.all([page.waitForEvent('download'), text(page, 'Export').click()]);
    },
    inputs: [['text', 'north', 'south']],
    posts: [{ region: 'north' }, { region: 'south' }],
    download: { name: 'south.csv', holds: 'south,42', text: 'region,total\nsouth,42' },
  },
  'PDF download': {
    html: `<form action=/invoice><label>Invoice <input name=id oninput="put('invoice', value)"></label><button>Get PDF</button></form>`,
    routes: {
      '/invoice': ({ id }) => ({
        body: pdf(`Invoice ${id}`),
        headers: { 'content-type': 'application/pdf', 'content-disposition': `attachment; filename="${id}.pdf"` },
      }),
    },
    person: async (page) => {
      await type(page.getByLabel('Invoice'), 'AB12');
      await Promise.all([page.waitForEvent('download'), text(page, 'Get PDF').click()]);
    },
    inputs: [['text', 'AB12', 'CD77']],
    posts: [{ invoice: 'AB12' }, { invoice: 'CD77' }],
    download: { name: 'CD77.pdf', holds: 'Invoice CD77' },
  },
  'editor in a document.write iframe': {
    html: `<p>Description</p><iframe id=editor title="Rich text area" width=480 height=160></iframe>
      <script>const inner = editor.contentDocument;
        inner.open(); inner.write('<!doctype html><body contenteditable=true style="min-height:120px"></body>'); inner.close();
        inner.addEventListener('input', () => put('description', inner.body.innerText.trim()));</script>`,
    person: (page) => type(page.frameLocator('#editor').locator('body'), 'A red chair'),
    inputs: [['text', 'A red chair', 'A blue table']],
    posts: [{ description: 'A red chair' }, { description: 'A blue table' }],
  },
});
