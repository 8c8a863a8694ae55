import { expect, it, vi } from 'vitest';
import { Events } from '../../core/scan/events.ts';
import { album, eventually } from './fixture.ts';

const PAIRS = 8;

it('a paused scan shows the groups of what it has read, and keeps its total', async () => {
  const names = Array.from({ length: PAIRS }, (_, seed) => ['a', 'b'].map((end) => [`${10 + seed}${end}.jpg`, seed]));
  const { scan, library, groups } = await album(Object.fromEntries(names.flat()));
  const { scanner } = library;
  const totals = new Set<number>();
  let pauseAt = 4;
  // The listener hears of progress only now and then, and this has to pause at a known file.
  const spy = vi.spyOn(Events.prototype, 'progress').mockImplementation(({ phase, done, total, paused }) => {
    if (phase !== 'reading') return;
    totals.add(total);
    if (paused || done < pauseAt) return;
    pauseAt = Infinity;
    scanner.pause();
  });
  const scanning = scan();
  await eventually(() => expect(groups()).toHaveLength(2));
  expect(scanner.progress().paused).toBe(true);
  scanner.resume();
  expect(await scanning).toMatchObject({ photos: 2 * PAIRS });
  spy.mockRestore();
  expect([...totals]).toEqual([2 * PAIRS]);
});
