const { rm } = require('node:fs/promises');
const { join } = require('node:path');

const PACKAGING = 'resources/packaging';
const commandLine = (file) => [{ from: `${PACKAGING}/bin/${file}`, to: `bin/${file}` }];

/** @returns {Promise<import('electron-builder').Configuration>} */
module.exports = async () => {
  const { describeRuntime, findElectron } = await import('./scripts/lib/electron.mjs');
  const { DEB } = await import('./scripts/lib/deb.mjs');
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
      `!node_modules/better-sqlite3/prebuilds/!(${process.platform}-${process.arch}).node`,
      '!node_modules/node-addon-api/**',
      // The test runner. What the app uses is in playwright-core.
      '!node_modules/playwright/{lib,types}/**',
    ],
    // Programs and native code cannot run from inside the archive.
    asarUnpack: ['node_modules/{playwright,playwright-core,better-sqlite3}/**'],
    // better-sqlite3 comes with Node-API builds for every system.
    npmRebuild: false,
    publish: null,
    electronFuses: {
      // The relay and the command line are this executable, run as Node.
      runAsNode: true,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      enableEmbeddedAsarIntegrityValidation: true,
      onlyLoadAppFromAsar: true,
      grantFileProtocolExtraPrivileges: false,
      // Apple silicon refuses a program that was changed after it was signed.
      resetAdHocDarwinSignature: true,
    },
    fileAssociations: [
      {
        ext: 'showflow',
        name: 'ShowOnce flow',
        description: 'ShowOnce flow',
        mimeType: 'application/x-showonce-flow',
        role: 'Viewer',
      },
    ],

    win: { target: 'nsis', extraResources: commandLine('showonce.cmd') },
    // For one user and with no choice of folder: it needs no administrator, and an update lands in the same place.
    nsis: { oneClick: true, perMachine: false, deleteAppDataOnUninstall: false },

    mac: { target: 'dmg', category: 'public.app-category.productivity', extraResources: commandLine('showonce') },
    dmg: { artifactName: `ShowOnce-\${version}-\${arch}.dmg` },

    linux: {
      target: ['AppImage', 'deb'],
      executableName: 'showonce',
      category: 'Utility',
      syncDesktopName: true,
      extraResources: commandLine('showonce'),
    },
    // With no version in its name, a new download replaces the old one.
    appImage: { artifactName: `ShowOnce-\${arch}.AppImage` },
    deb: {
      ...DEB,
      afterInstall: `${PACKAGING}/linux/after-install.sh`,
      afterRemove: `${PACKAGING}/linux/after-remove.sh`,
    },
    // electron-builder removes Electron's sample app only from a runtime that it downloaded itself.
    afterPack: ({ appOutDir, packager }) =>
      rm(join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true }),
  };
};
