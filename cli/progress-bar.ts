import type { GenericFormatter } from 'cli-progress';
import prettyBytes from 'pretty-bytes';
import type { ArchiveProgress, CleanProgress, Progress } from '../core/library.ts';

type Shown = Progress | ArchiveProgress | CleanProgress;

const LABELS: Record<Shown['phase'], string> = {
  idle: 'Starting',
  listing: 'Listing files',
  reading: 'Reading photos',
  comparing: 'Comparing',
  checking: 'Checking files',
  moving: 'Checking and moving',
  copying: 'Copying',
  scanning: 'Scanning the copies',
};
const REDRAW_MILLISECONDS = 100;

/** Shows the progress of `work` while it runs, if standard error is a terminal. */
export async function withProgressBar<Result>(
  source: { progress(): Shown },
  work: () => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar, Presets, Format } = (await import('cli-progress')).default;
  const format: GenericFormatter = (options, { progress, value, total, eta }, { label }) => {
    if (total === 0) return `${label} ${value || ''}`;
    const left = Number.isFinite(eta) && eta > 0 ? `, ${Format.TimeFormat(eta, options, 1)} left` : '';
    const amounts = [value, total].map((amount) => (label === LABELS.copying ? prettyBytes(amount) : amount));
    return `${label} ${Format.BarFormat(progress, options)} ${amounts.join('/')}${left}`;
  };
  // Its own way of cutting long lines changes the terminal's mode, which an interrupt would leave changed.
  const bar = new SingleBar(
    { format, barsize: 30, etaBuffer: 100, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  let shown: Shown['phase'] | undefined;
  const redraw = (): void => {
    const { phase, done, total } = source.progress();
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
