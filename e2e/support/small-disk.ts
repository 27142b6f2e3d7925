/** A real file system that a test can fill. Mounting one takes Linux and root. */
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode } from '../../electron/host/process/home';

export class SmallDisk {
  readonly folder = mkdtempSync(join(tmpdir(), 'disk-'));
  readonly isMounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=64m', 'tmpfs', this.folder]).status === 0;

  fill(): void {
    if (!this.isMounted) throw new Error('Only a disk of the test’s own is filled.');
    try {
      for (;;) appendFileSync(join(this.folder, 'filler'), Buffer.alloc(1 << 20));
    } catch (error) {
      if (errorCode(error) !== 'ENOSPC') throw error;
    }
  }

  free(): void {
    rmSync(join(this.folder, 'filler'));
  }

  /** Programs that still use it can go on until they end. */
  remove(): void {
    if (this.isMounted) spawnSync('umount', ['--lazy', this.folder]);
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** A fixture, for a test that is skipped where no disk can be mounted. Name it before `cli`, so that it goes last. */
export async function withSmallDisk(
  use: (disk: SmallDisk) => Promise<void>,
  skip: (condition: boolean, why: string) => void,
): Promise<void> {
  const disk = new SmallDisk();
  try {
    skip(!disk.isMounted, 'This user cannot mount a file system.');
    await use(disk);
  } finally {
    disk.remove();
  }
}
