/** Records each situation, replays it once with other values, and judges by what the site received. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, expect } from '@playwright/test';
import { messageOf, problemText } from '../../shared/problem';
import { test as base } from '../engine/studio';
import { runExported } from './exported';
import { STRESS, serve } from './serve';
import { FILES, type Situation, save } from './situation';

import { throttleBrowsers } from './throttle';

const test = base.extend<{ throttle: undefined }>({
  throttle: [
    async ({ studio: _started }, use) => {
      const end = STRESS ? throttleBrowsers() : undefined;
      await use(undefined);
      if (end) expect(await end(), 'Browsers that were throttled').toBeGreaterThan(0);
    },
    { auto: true },
  ],
});

export function suite(library: string, situations: Record<string, Situation>): void {
  for (const [widget, situation] of Object.entries(situations)) {
    test(`${library}: ${widget}`, async ({ studio, site }, info) => {
      const { inputs = [], posts, fails, download } = situation;
      const folder = info.outputPath('uploads');
      if (inputs.some(([, example]) => [example].flat().some((name) => String(name) in FILES))) {
        mkdirSync(folder, { recursive: true });
        for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content);
        await studio.host.call('setSetting', { key: 'uploadFolders', value: folder });
      }

      const recorded = await studio.record(
        serve(site, situation, `${process.env.SHOWONCE_TEST_SEED} ${info.repeatEachIndex} ${info.title}`),
        async (page) => {
          page.setDefaultTimeout(20_000);
          await situation.person(page, folder);
          await save(page);
        },
      );
      const steps = `The steps:\n${recorded.sentences.join('\n')}\n`;
      expect(site.posted('/save'), 'What the person saved').toEqual([posts[0]]);
      expect(
        recorded.flow.inputs.map(({ type }) => type),
        steps,
      ).toEqual(inputs.map(([type]) => type));

      if (situation.steps) expect.soft(recorded.sentences.slice(1, -1)).toEqual(situation.steps);

      if (process.env.SHOWONCE_TEST_EXPORT) {
        if (existsSync(folder)) process.chdir(folder);
        const lacks = await runExported(recorded.flow, studio.browser.browser() as Browser);
        test.skip(lacks !== undefined, lacks);
        return expect.poll(() => site.posted('/save').slice(1), steps).toEqual([posts[0]]);
      }

      const values: Record<string, unknown> = {};
      for (const [index, [type, example, replayed]] of inputs.entries()) {
        const input = recorded.flow.inputs[index];
        if (type !== 'file') expect.soft(input?.example, steps).toEqual(example);
        values[input?.name ?? ''] = type === 'file' ? join(folder, String(replayed)) : replayed;
      }
      if (fails) {
        await recorded.hurry(8);
        // A list that is known to be complete refuses the value before the run starts.
        const said = await recorded.run(values).then(({ problem }) => problem && problemText(problem), messageOf);
        for (const words of fails) expect(said, steps).toContain(words);
        expect(site.posted('/save')).toHaveLength(1);
        return;
      }
      const run = await recorded.run(values);
      expect(run.problem, steps).toBeUndefined();
      expect(site.posted('/save').slice(1), steps).toEqual([posts[1] ?? posts[0]]);
      if (download) {
        const results = Object.values(run.result ?? {});
        const row = { name: download.name, path: expect.any(String), text: download.text ?? expect.any(String) };
        expect(results, steps).toEqual([[row]]);
        const [[{ path }]] = results as [[{ path: string }]];
        expect(readFileSync(path, 'utf8')).toContain(download.holds);
      }
    });
  }
}
