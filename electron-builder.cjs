const { rm } = require('node:fs/promises');
const { join } = require('node:path');

/** @returns {Promise<import('electron-builder').Configuration>} */
module.exports = async () => {
  const { describeRuntime, findElectron } = await import('./scripts/lib/electron.mjs');
  const electron = findElectron();
  if (!electron) throw new Error('There is no Electron runtime yet. Run “npm run build” first.');
  const runtime = describeRuntime(electron);
  return {
    appId: 'app.showonce.desktop',
    electronDist: runtime.folder,
    electronVersion: runtime.version,
    directories: { output: 'release', buildResources: 'resources/icons' },
    icon: 'resources/icons/icon.png',
    // Only "dependencies" are shipped as packages. Everything else is bundled into dist.
    files: [
      'dist/**',
      'LICENSE',
      '!dist/**/*.{map,tmp}',
      '!node_modules/better-sqlite3/{deps,src}/**',
      '!node_modules/node-addon-api/**',
    ],
    // Programs and native code cannot run from inside the archive.
    asarUnpack: ['node_modules/{playwright,playwright-core,better-sqlite3}/**'],
    // better-sqlite3 comes with Node-API builds for every system.
    npmRebuild: false,
    publish: null,
    linux: { target: 'dir', executableName: 'showonce', category: 'Utility' },
    mac: { target: 'dir', category: 'public.app-category.productivity' },
    win: { target: 'dir' },
    // electron-builder removes Electron's sample app only from a runtime that it downloaded itself.
    afterPack: ({ appOutDir, packager }) =>
      rm(join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true }),
  };
};
