/** The pictures that only the window gets: a test's live ones, and that of a change which waits for approval. */
import { expect, mergeTests } from '@playwright/test';
import type { Bridge } from '../../renderer/bridge';
import { named, PASSWORD_FIELD, reportFlow } from '../engine/hurdles';
import { hasRed, loud } from '../engine/leaks';
import { test as withSite } from '../engine/studio';
import { test as withApp } from '../support/app';

const test = mergeTests(withApp, withSite);
const PASSWORD = 'Kd7Wq9Tz4Hb2';

test('live pictures and an approval’s hide a password that the page shows', { tag: '@slow' }, async ({ app, site }) => {
  const window = await app.launch({ env: { SHOWONCE_SECRET_PASSWORD: PASSWORD } });
  const flowId = await app.addFlow(
    reportFlow(site, {
      steps: [
        { id: 'a', kind: 'open', url: site.url },
        { id: 'b', kind: 'secret', secret: 'password', site: site.url, target: PASSWORD_FIELD },
        { id: 'c', kind: 'click', target: named('button', 'button', 'Show') },
        { id: 'd', kind: 'click', target: named('button', 'button', 'Save'), changes: true },
      ],
    }),
  );
  const frames: string[] = [];
  await window.exposeFunction('onFrame', (jpeg: string) => frames.push(jpeg));
  await window.evaluate(() => {
    const { showonce, onFrame } = globalThis as unknown as { showonce: Bridge; onFrame(jpeg: string): void };
    showonce.listen((name, payload) => name === 'runPicture' && onFrame((payload as { jpeg: string }).jpeg));
  });
  const isRed = (jpeg: string): Promise<boolean> => hasRed(window, Buffer.from(jpeg, 'base64'));
  const liveReds = async (): Promise<boolean> => (await Promise.all(frames.map(isRed))).includes(true);

  /** "Show" puts a new field, and a text, in the password's place. */
  const approvalShowing = async (text: string): Promise<{ id: string; isRed: boolean }> => {
    site.on(
      '/',
      `<div id=box><label>Password <input type=password></label></div><template>${loud(text, '')}${loud(text)}</template>
      <button onclick="box.replaceChildren(document.querySelector('template').content)">Show</button><button>Save</button>`,
    );
    const { id } = await app.call('startRun', { flowId, inputs: {}, watch: true });
    await expect.poll(() => app.call('listAsks')).toHaveLength(1);
    const [ask] = await app.call('listAsks');
    return { id, isRed: await isRed((ask && 'picture' in ask && ask.picture) || '') };
  };

  const secret = await approvalShowing(PASSWORD);
  expect(secret.isRed).toBe(false);
  await app.call('stopRun', secret);
  await app.call('waitForRun', secret);
  expect(frames.length).toBeGreaterThan(0);
  expect(await liveReds()).toBe(false);

  expect((await approvalShowing('HARMLESS')).isRed).toBe(true);
  await expect.poll(liveReds).toBe(true);
});
