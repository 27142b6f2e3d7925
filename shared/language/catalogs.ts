import type { Catalog } from './translator';
import batches from './zh-CN/batches.json';
import browserTools from './zh-CN/browser-tools.json';
import commandLine from './zh-CN/command-line.json';
import connecting from './zh-CN/connecting.json';
import describing from './zh-CN/describing.json';
import desktop from './zh-CN/desktop.json';
import editing from './zh-CN/editing.json';
import exploring from './zh-CN/exploring.json';
import exporting from './zh-CN/exports.json';
import extra from './zh-CN/extra.json';
import host from './zh-CN/host.json';
import importing from './zh-CN/importing.json';
import install from './zh-CN/install.json';
import recording from './zh-CN/recording.json';
import replay from './zh-CN/replay.json';
import shared from './zh-CN/shared.json';
import screens from './zh-CN/window.json';

/** suggestions.json is left out: only the build uses it, and its short keys would fit too many texts. */
export const CATALOGS: Catalog[] = [
  batches,
  browserTools,
  commandLine,
  connecting,
  describing,
  desktop,
  editing,
  exploring,
  exporting,
  host,
  importing,
  install,
  extra,
  recording,
  replay,
  shared,
  screens,
];
