import { expect, test } from 'vitest';
import { installPlaces } from './find';

test.each<[NodeJS.Platform, Record<string, string>, string[]]>([
  [
    'win32',
    { LOCALAPPDATA: 'D:\\Me' },
    [
      'D:\\Me\\Google\\Chrome\\Application\\chrome.exe',
      'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
    ],
  ],
  [
    'darwin',
    { HOME: '/Users/me' },
    [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Users/me/Applications/Chromium.app/Contents/MacOS/Chromium',
    ],
  ],
  ['linux', { PATH: '/opt/bin:.' }, ['/opt/google/chrome/chrome', '/opt/bin/microsoft-edge', '/snap/bin/chromium']],
])('browsers are looked for in their usual places on %s, Chrome first', (platform, env, expected) => {
  const paths = installPlaces(platform, env).map(({ path }) => path);
  expect(paths.filter((path) => expected.includes(path))).toEqual(expected);
  expect(paths).not.toContain('chromium');
});
