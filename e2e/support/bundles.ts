/** Bundles a suite's fixture pages as a site would ship them. A page is built again only when its sources change. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { build } from 'esbuild';

export function bundlesOf(suite: string): string {
  return join(suite, 'node_modules', '.cache', 'pages');
}

export async function bundlePages(suite: string): Promise<void> {
  if (!existsSync(join(suite, 'node_modules', '.package-lock.json')))
    throw new Error(`The suite’s libraries are not installed. Run “npm run test:${basename(suite)}” once.`);
  const pages = join(suite, 'pages');
  const common = [__filename, join(suite, 'package-lock.json'), join(pages, 'kit.ts')];
  const files = readdirSync(pages, { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => /\.tsx?$/.test(name) && name !== 'kit.ts')) {
    const entry = join(pages, file);
    const output = join(bundlesOf(suite), parse(file).name);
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
