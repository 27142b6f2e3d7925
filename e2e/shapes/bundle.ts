/** Bundles each fixture page as a site would ship it. A page is built again only when its sources change. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { build } from 'esbuild';

export const BUNDLES = join(__dirname, 'node_modules', '.cache', 'pages');

export default async function bundlePages(): Promise<void> {
  if (!existsSync(join(__dirname, 'node_modules', '.package-lock.json'))) {
    throw new Error('The table libraries are not installed. Run “npm run test:shapes” once.');
  }
  const common = [__filename, join(__dirname, 'package-lock.json'), join(__dirname, 'pages', 'kit.ts')];
  const folder = join(__dirname, 'pages');
  for (const file of readdirSync(folder).filter((name) => /\.tsx?$/.test(name) && name !== 'kit.ts')) {
    const entry = join(folder, file);
    const output = join(BUNDLES, parse(file).name);
    const sources = Buffer.concat([...common, entry].map((path) => readFileSync(path)));
    const hash = createHash('sha256').update(sources).digest('hex');
    if (existsSync(`${output}.hash`) && readFileSync(`${output}.hash`, 'utf8') === hash) continue;
    await build({
      entryPoints: [entry],
      outfile: `${output}.js`,
      bundle: true,
      minify: true,
      jsx: 'automatic',
      loader: { '.png': 'dataurl', '.svg': 'dataurl' },
      define: { 'process.env.NODE_ENV': '"production"' },
      logLevel: 'error',
    });
    writeFileSync(`${output}.hash`, hash);
  }
}
