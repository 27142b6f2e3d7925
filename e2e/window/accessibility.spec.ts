import { expect, test } from '@playwright/test';
import axe from 'axe-core';
import { Desk } from './editing-desk';
import { testEveryView } from './tour/routes';

type WithAxe = typeof globalThis & { axe: typeof axe };

/** All of axe's rules in the theme that is on, and its rules for colours in the other. */
async function seriousFindings({ app, window }: Desk): Promise<string[]> {
  if (!(await window.evaluate(() => 'axe' in globalThis))) await window.evaluate(axe.source);
  const isDark = (await app.call('getSettings')).theme === 'dark';
  const findings: string[] = [];
  for (const [index, theme] of (isDark ? ['dark', 'light'] : ['light', 'dark']).entries()) {
    await app.call('setSetting', { key: 'theme', value: theme });
    await expect(window.locator(`[data-is-root-theme="true"].${theme}`)).toBeAttached();
    const violations = await window.evaluate(async (coloursOnly) => {
      for (const animation of document.getAnimations())
        if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
      const only = coloursOnly ? { runOnly: ['color-contrast', 'link-in-text-block'] } : {};
      return (await (globalThis as WithAxe).axe.run(document, { resultTypes: ['violations'], ...only })).violations;
    }, index > 0);
    for (const { id, nodes } of violations) {
      for (const { html, any } of nodes.filter(({ impact }) => impact === 'serious' || impact === 'critical'))
        findings.push(
          `${id}${id === 'color-contrast' ? ` in ${theme} (${any[0]?.message})` : ''}: ${html.slice(0, 200)}`,
        );
    }
  }
  return findings;
}

test('the audit finds a text that is too faint, in light and in dark', { tag: '@slow' }, async () => {
  const desk = new Desk();
  await desk.start();
  await desk.window.getByRole('heading', { name: 'Library' }).evaluate((heading) => {
    heading.style.color = 'var(--gray-6)';
  });
  // A button under the pointer has another colour, which must pass too.
  await desk.window.getByRole('button', { name: 'Record your first flow' }).hover();
  const findings = await seriousFindings(desk).finally(() => desk.stop());
  expect(findings).toEqual([expect.stringMatching(/^color-contrast in light/), expect.stringMatching(/in dark/)]);
});

testEveryView('axe finds nothing serious, in light or dark', () => new Desk(), seriousFindings);
