// What the tests of the command line share.
import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test } from '@playwright/test';

/** Writes a file in the test's own folder, and gives its path. */
export function file(name: string, text: string): string {
  const path = test.info().outputPath(name);
  writeFileSync(path, text);
  return path;
}

/** Starts `stridescope serve` on a free port, for as long as `work` takes with the link that it prints. */
export async function whileServing(
  [program, ...args]: string[],
  work: (link: URL) => Promise<void>,
  options: SpawnOptions = {},
): Promise<void> {
  const server = spawn(program, args, { ...options, env: { ...process.env, PORT: '0' } });
  try {
    const [line] = await once(createInterface(server.stdout), 'line');
    await work(new URL(line.split(' ').at(-1)));
  } finally {
    server.kill();
  }
}
