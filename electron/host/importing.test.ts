import { expect, test } from 'vitest';
import type { Flow } from '../../shared/flow';
import { sampleFlow, sampleTarget } from '../../shared/testing';
import { change, click, navigate } from '../formats/chrome-recorder/testing';
import { libraryIn } from '../library/testing';
import { importHandlers } from './importing';
import { scratchFolder } from './process/testing';

const fileOf = (data: unknown) => ({ base64: Buffer.from(JSON.stringify(data)).toString('base64') });
const SITE = 'https://shop.example';

async function setUp() {
  const library = await libraryIn(scratchFolder());
  return { library, ...importHandlers(library, () => {}) };
}

test.each<Partial<Flow>>([{ readOnly: true }, {}])('a file that hides a deletion by %j is doubted', async (claim) => {
  const { library, previewImport, importFlow } = await setUp();
  const steps: Flow['steps'] = [...sampleFlow().steps, { id: 'c', kind: 'click', target: sampleTarget('Delete') }];
  const file = fileOf(sampleFlow({ ...claim, steps }));
  expect(await previewImport(file)).toMatchObject({
    sites: [SITE],
    changes: ['Click “Delete”'],
    isClaimDoubtful: true,
  });
  expect(library.flows.list()).toEqual([]);
  expect(await importFlow({ ...file, readOnly: false })).toMatchObject({ readOnly: false, published: false });
});

test('a recording’s password is stored, but never over a saved one', async () => {
  const { library, importFlow } = await setUp();
  const recording = (password: string) =>
    fileOf({
      title: 'Look',
      steps: [navigate(SITE), change('User', 'ann'), change('Password', password), click('Log in')],
    });
  expect((await importFlow(recording('first'))).name).toBe('look');
  expect((await importFlow(recording('older'))).name).toBe('look_2');
  expect(library.signIns.get({ site: SITE, account: 'ann' }).secrets.byName.password?.value).toBe('first');
});

test('a typed value can be declared secret', async () => {
  const { importFlow } = await setUp();
  const file = fileOf({ title: 'Open', steps: [navigate(SITE), change('Door word', 'sesame')] });
  expect(JSON.stringify(await importFlow({ ...file, secrets: ['door_word'] }))).not.toContain('sesame');
  expect(() => importFlow({ ...file, secrets: ['other'] })).toThrow('no typed value named “other”');
});

test('a deletion is listed though it is optional, in the sign-in, or only an address', async () => {
  const { previewImport } = await setUp();
  const remove = { kind: 'click', target: sampleTarget('Remove'), optional: true } as const;
  const { steps } = sampleFlow();
  const flow = sampleFlow({
    signIn: {
      account: '',
      steps: [
        { id: 'x', kind: 'open', url: SITE },
        { id: 'y', ...remove },
      ],
    },
    steps: [...steps, { id: 'c', kind: 'open', url: `${SITE}/orders/7/delete` }],
  });
  expect((await previewImport(fileOf(flow))).changes).toEqual([
    'Click “Remove” if it is there',
    'Open shop.example/orders/7/delete',
  ]);
});
