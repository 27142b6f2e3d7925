import { chromium } from '@playwright/test';
import { point, type } from '../engine/studio';
import { signInIfAsked, signIn, test } from '../apps/fixtures';
test('prof', async ({ studio, gitea }) => {
  test.setTimeout(100000);
  const { pathname } = new URL(gitea.issuesUrl);
  const start = `${gitea.url}/user/login?redirect_to=${pathname}`;
  await studio.cli.run?.(['config','set','shortcuts','false']).catch(()=>0);
  const r = await studio.record(start, async (page) => {
    await signInIfAsked(page, gitea);
    await type(page.getByRole('searchbox').first(), 'Rudder\n');
    await page.waitForURL(/q=Rudder/);
    await page.waitForLoadState();
    await point(page.locator('#issue-list .issue-title'));
  });
  console.log(JSON.stringify(r.flow.steps.map(s=>[s.kind,s.effects])));
  const b = await chromium.launch({ executablePath: process.env.SHOWONCE_TEST_BROWSER, args:['--disable-gpu-compositing'] });
  const p = await b.newPage();
  await p.goto(start); await signIn(p, gitea);
  for (let i = 0; i < 8; i++) {
    const q = ['Radar', 'Rudder'][i % 2];
    const run = await r.run({ [r.flow.inputs[0].name]: q });
    await new Promise(f=>setTimeout(f,300));
    const t = Date.now();
    await p.goto(gitea.issuesUrl); const t1=Date.now()-t;
    await p.getByRole('searchbox').first().fill(q);
    await p.keyboard.press('Enter'); await p.waitForURL(/q=R/);
    await p.locator('#issue-list .issue-title').allInnerTexts();
    console.log(run.status, run.problem?.message??'', run.durationMs, run.steps.filter(s=>!s.signIn).map(s=>s.durationMs).join(' '), '| base', Date.now()-t, t1);
    await new Promise(f=>setTimeout(f,200));
  }
  await b.close();
});
