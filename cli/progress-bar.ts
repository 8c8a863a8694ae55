import type { GenericFormatter } from 'cli-progress';
import type { Progress, Scanner } from '../core/library.ts';

const LABELS: Record<Progress['phase'], string> = {
  idle: 'Starting',
  listing: 'Listing files',
  reading: 'Reading photos',
  comparing: 'Comparing',
};
const REDRAW_MILLISECONDS = 100;

/** Shows the scanner's progress while `work` runs, if standard error is a terminal. */
export async function withProgressBar<Result>(scanner: Scanner, work: () => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar, Presets, Format } = (await import('cli-progress')).default;
  const format: GenericFormatter = (options, { progress, value, total, eta }, { label }) => {
    if (total === 0) return `${label} ${value || ''}`;
    const left = Number.isFinite(eta) && eta > 0 ? `, ${Format.TimeFormat(eta, options, 1)} left` : '';
    return `${label} ${Format.BarFormat(progress, options)} ${value}/${total}${left}`;
  };
  // Its own way of cutting long lines changes the terminal's mode, which an interrupt would leave changed.
  const bar = new SingleBar(
    { format, barsize: 30, etaBuffer: 100, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  let shown: Progress['phase'] | undefined;
  const redraw = (): void => {
    const { phase, done, total } = scanner.progress();
    if (phase !== shown) {
      bar.stop();
      bar.start(total, done, { label: LABELS[phase] });
    }
    shown = phase;
    bar.setTotal(total);
    bar.update(done);
  };
  const timer = setInterval(redraw, REDRAW_MILLISECONDS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    bar.stop();
  }
}
