import { existsSync, readdirSync } from 'node:fs';
import { posix, win32 } from 'node:path';

export interface InstalledBrowser {
  name: string;
  path: string;
}

type Environment = Record<string, string | undefined>;

const BROWSERS = [
  {
    name: 'Google Chrome',
    win32: 'Google\\Chrome\\Application\\chrome.exe',
    linux: ['/opt/google/chrome/chrome', 'google-chrome-stable', 'google-chrome'],
  },
  {
    name: 'Microsoft Edge',
    win32: 'Microsoft\\Edge\\Application\\msedge.exe',
    linux: ['/opt/microsoft/msedge/msedge', 'microsoft-edge-stable', 'microsoft-edge'],
  },
  { name: 'Chromium', win32: 'Chromium\\Application\\chrome.exe', linux: ['chromium', 'chromium-browser'] },
];

/** Every place where a browser may be installed, in order of preference. */
export function installPlaces(platform: NodeJS.Platform, env: Environment): InstalledBrowser[] {
  return BROWSERS.flatMap((browser) => {
    const { name } = browser;
    let paths: string[];
    if (platform === 'win32') {
      const drive = env.SYSTEMDRIVE ?? 'C:';
      const roots = [
        env.LOCALAPPDATA,
        env.PROGRAMFILES ?? `${drive}\\Program Files`,
        env['PROGRAMFILES(X86)'] ?? `${drive}\\Program Files (x86)`,
      ];
      paths = roots.flatMap((root) => (root ? win32.join(root, browser.win32) : []));
    } else if (platform === 'darwin') {
      paths = ['/', env.HOME].flatMap((root) =>
        root ? posix.join(root, 'Applications', `${name}.app`, 'Contents/MacOS', name) : [],
      );
    } else {
      const folders = [...(env.PATH ?? '').split(':').filter(posix.isAbsolute), '/usr/bin', '/snap/bin'];
      paths = browser.linux.flatMap((file) =>
        posix.isAbsolute(file) ? file : folders.map((folder) => posix.join(folder, file)),
      );
    }
    return paths.map((path) => ({ name, path }));
  });
}

/** The browser that ShowOnce downloaded into `folder`, if the download ran to its end. */
export function findDownloaded(folder: string): InstalledBrowser | undefined {
  if (!existsSync(folder)) return undefined;
  const executable = /^(chromium-\d+)[\\/][^\\/]+[\\/](chrome(\.exe)?|[^/]+\.app\/Contents\/MacOS\/[^/]+)$/;
  const file = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .findLast((path) => {
      const build = executable.exec(path)?.[1];
      return build && existsSync(`${folder}/${build}/INSTALLATION_COMPLETE`);
    });
  return file ? { name: 'Chromium (downloaded by ShowOnce)', path: `${folder}/${file}` } : undefined;
}

export function findBrowser(downloadFolder: string): InstalledBrowser | undefined {
  return (
    installPlaces(process.platform, process.env).find(({ path }) => existsSync(path)) ?? findDownloaded(downloadFolder)
  );
}
