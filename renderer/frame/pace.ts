import type { Progress } from '../../electron/contract.ts';

const WINDOW_MS = 20_000;
const SETTLE_MS = 1500;

/** The rate of a scan over its last seconds. A pause or a new phase starts it afresh. */
export class Pace {
  #samples: { at: number; progress: Progress }[] = [];

  /** Returns nothing until there is enough to go by. */
  measure(progress: Progress, at: number): { perSecond: number; secondsLeft: number } | undefined {
    const last = this.#samples.at(-1)?.progress;
    if (!last || last.paused || last.phase !== progress.phase || last.done > progress.done) this.#samples = [];
    this.#samples.push({ at, progress });
    while (this.#samples.length > 2 && at - this.#samples[1].at > WINDOW_MS) this.#samples.shift();

    const [first] = this.#samples;
    const done = progress.done - first.progress.done;
    if (progress.paused || done === 0 || at - first.at < SETTLE_MS) return undefined;
    const perSecond = (done / (at - first.at)) * 1000;
    return { perSecond, secondsLeft: Math.max(0, progress.total - progress.done) / perSecond };
  }
}
