/** A host's processes, as Linux lists them. */
import { readdirSync, readFileSync } from 'node:fs';

export interface Process {
  pid: number;
  parent: number;
  line: string;
}

function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function below(all: Process[], pid: number): Process[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(all, child.pid)]);
}

/** The browsers that a host has started, each with its main process first. */
export function browsersOf(host: number): Process[][] {
  const all = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => ({ pid, parent: Number(/\) [^Z] (\d+)/.exec(read(pid, 'stat'))?.[1]), line: read(pid, 'cmdline') }));
  return all
    .filter(({ parent, line }) => parent === host && line.includes('--remote-debugging-pipe'))
    .map((main) => [main, ...below(all, main.pid)]);
}

/** Proportional set size: pages that processes share are divided among them. */
export function megabytesOf(pids: number[]): number {
  return pids.reduce((sum, pid) => sum + Number(/^Pss:\s*(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0), 0) / 1024;
}
