// Compares a HEIC's preview with decoding it whole: node test/bench/heic.ts FILE...
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { decodeAt, decodePreview } from '../../core/imaging/index.ts';

/** The least processor time of three runs, in milliseconds. */
async function cost(work: () => Promise<unknown>) {
  const times = [];
  for (let run = 0; run < 3; run++) {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return Math.min(...times);
}

for (const path of process.argv.slice(2)) {
  const bytes = readFileSync(path);
  const { pixels } = await decodePreview(bytes);
  const whole = await cost(() => decodeAt(bytes, pixels));
  const preview = await cost(() => decodePreview(bytes));
  const ratio = (whole / preview).toFixed(1);
  console.log(`${basename(path)}: preview ${preview.toFixed(0)} ms, whole ${whole.toFixed(0)} ms, ${ratio}x`);
}
