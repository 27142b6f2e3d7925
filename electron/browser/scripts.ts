import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The bundles built from electron/page/entries. Each leaves its exports in the variable `showOnce`. */
export type ScriptName = 'capture' | 'exploring' | 'agent' | 'engine' | 'timers';

export class PageScripts {
  private readonly cache = new Map<ScriptName, string>();

  constructor(private readonly distDir: string) {}

  get(name: ScriptName): string {
    const source = this.cache.get(name) ?? readFileSync(join(this.distDir, 'page', `${name}.js`), 'utf8');
    this.cache.set(name, source);
    return source;
  }

  /** The bundle as an expression that gives its exports and leaves no variable behind. */
  expression(name: ScriptName): string {
    return `(() => {${this.get(name)}\n;return typeof showOnce === 'undefined' ? undefined : showOnce;})()`;
  }
}
