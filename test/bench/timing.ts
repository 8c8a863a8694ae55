import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const COMMAND = fileURLToPath(new URL('../../dist/cli/twinlens.js', import.meta.url));
const REPORT_MEMORY = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error(process.resourceUsage().maxRSS));`;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function seconds(work: () => unknown) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Runs the built command, and gives the time and the peak memory of its whole process. */
export function twinlens(library: string, ...args: string[]) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_MEMORY, COMMAND, ...args, '--library', library, '--json'],
    { encoding: 'utf8', maxBuffer: 2 ** 30 },
  );
  if (status !== 0) throw new Error(`twinlens ${args.join(' ')}: ${stderr}`);
  const megabytes = Number(stderr.trim().split('\n').at(-1)) / 1000;
  return { seconds: (performance.now() - start) / 1000, megabytes, result: JSON.parse(stdout) };
}

/** Its command line's defaults, without its cache. */
export function czkawka(folder: string) {
  return seconds(() => execFileSync('czkawka_cli', ['image', '-d', folder, '-m', '1', '-H', '-W', '-N', '-M']));
}

export function report(what: string, value: number, unit = '') {
  console.log(`${what.padEnd(56)} ${Number(value.toPrecision(3))} ${unit}`);
}
