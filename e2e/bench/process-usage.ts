/** Memory and processor time of a process and all that it started, from Linux's /proc. */
import { readdirSync, readFileSync } from 'node:fs';

const TICK_MS = 10;

export interface Usage {
  pid: number;
  command: string;
  /** Proportional set size: a page that several processes share is divided among them. */
  megabytes: number;
  cpuMs: number;
}

/** Empty once the process has ended. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields after the program's name, which may hold spaces. */
function statusOf(pid: number): number[] {
  return read(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ')
    .map(Number);
}

export function usageOfTree(root: number): Usage[] {
  const parents = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => ({ pid, parent: statusOf(pid)[1] }));
  const tree = (pid: number): number[] => [
    pid,
    ...parents.filter(({ parent }) => parent === pid).flatMap((child) => tree(child.pid)),
  ];
  return tree(root).map((pid) => {
    const [user = 0, system = 0] = statusOf(pid).slice(11);
    return {
      pid,
      command: read(pid, 'cmdline').replaceAll('\0', ' '),
      megabytes: (Number(/^Pss:\s+(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0) * 1024) / 1e6,
      cpuMs: (user + system) * TICK_MS,
    };
  });
}
