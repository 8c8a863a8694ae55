// Measures the window on a generated library. After `npm run build`:
//   node test/bench/window.ts DIR [--photos 200000] [--scan FOLDER]
// DIR keeps the generated library for the next run (about 7 GB). With --scan, it also scans a folder of real
// photos that has duplicates into an empty library, and measures the first groups and the main process's stalls.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launch, type App } from '../e2e/app.ts';
import { provideDisplay } from '../e2e/display.ts';
import { generateLibrary } from './generated-library.ts';

const RUNS = 5;
/** What is on screen once a view is ready. Every picture on screen has to have loaded. */
const VIEWS = {
  'Similar shots': 'article img',
  'All photos': '.tile img',
  Search: '.empty',
  Skipped: '.empty',
  'Recently Removed': ':is(.empty, .panel)',
  'Folder overlaps': ':is(section, .empty:not(:has(.spin)))',
  'Check a folder': '.empty',
  Settings: 'section',
  Duplicates: 'article img',
};
/** The filters of All photos, by their controls' labels: what to type, or which option to choose. */
const FILTERS = {
  'Filter by name': 'img_1',
  Folder: 1,
  Camera: 1,
  Kind: 1,
  'From this day': '2012-01-01',
  'Hide copies': 1,
};

const { values, positionals } = parseArgs({
  options: { photos: { type: 'string', default: '200000' }, scan: { type: 'string' } },
  allowPositionals: true,
});
if (positionals.length !== 1) throw new Error('Usage: node test/bench/window.ts DIR [--photos N] [--scan FOLDER]');
const directory = resolve(positionals[0]);
const library = join(directory, 'library.db');
const home = mkdtempSync(join(tmpdir(), 'twinlens-bench-'));

function report(name: string, times: number[]) {
  const sorted = times.map(Math.round).toSorted((a, b) => a - b);
  console.log(`${name.padEnd(34)} median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms`);
}

/** Clicks the sidebar's link, if one is named, and returns the clock's times from then until `selector` is painted. */
function untilShown({ page }: App, selector: string, link?: string) {
  return page.evaluate(
    async ([selector, link]) => {
      const start = Date.now();
      const links = [...document.querySelectorAll<HTMLElement>('nav button')];
      if (link) links.find((button) => button.textContent.trim().startsWith(link))?.click();
      const isReady = () => {
        const onScreen = [...document.querySelectorAll<HTMLImageElement>(`main ${selector}`)].filter((element) => {
          const { top, left } = element.getBoundingClientRect();
          return top < innerHeight && left < innerWidth && element.checkVisibility({ visibilityProperty: true });
        });
        const isLoading = document.querySelector('main [aria-label=Photos] .tile:not(:has(img))');
        return !isLoading && onScreen.length > 0 && onScreen.every(({ naturalWidth }) => naturalWidth !== 0);
      };
      do await new Promise(requestAnimationFrame);
      while (!isReady());
      await new Promise((resolve) => setTimeout(resolve)); // The frame has been drawn.
      return { start, end: Date.now() };
    },
    [selector, link] as const,
  );
}

async function measureLaunches() {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = Date.now();
    const app = await launch(home, library);
    await app.page.waitForURL('twinlens://app/');
    times.push((await untilShown(app, VIEWS.Duplicates)).end - start);
    await app.electron.close();
  }
  report('Launch to first groups', times);
}

async function measureViews(app: App, when: string) {
  const times = new Map(Object.keys(VIEWS).map((view) => [view, [] as number[]]));
  for (let run = 0; run < RUNS; run++) {
    for (const [view, selector] of Object.entries(VIEWS)) {
      const { start, end } = await untilShown(app, selector, view);
      times.get(view)?.push(end - start);
      await sleep(200);
    }
  }
  for (const [view, taken] of times) report(`${view}${when}`, taken);
}

/** Sets each filter of All photos and takes it back, and times both until the tiles are painted. */
async function measureFilters(app: App) {
  await untilShown(app, VIEWS['All photos'], 'All photos');
  for (const [label, choice] of Object.entries(FILTERS)) {
    const control = app.page.getByLabel(label, { exact: true }).or(app.button(label));
    const times = [];
    for (let run = 0; run < 2 * RUNS; run++) {
      const start = await control.evaluate(
        (element, choice) => {
          if (element instanceof HTMLSelectElement) element.selectedIndex = Number(choice);
          else if (element instanceof HTMLInputElement) element.value = choice;
          for (const type of ['click', 'input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true }));
          return Date.now();
        },
        run % 2 ? '' : String(choice),
      );
      times.push((await untilShown(app, '[aria-busy=false] .tile img')).end - start);
      await sleep(200);
    }
    report(`All photos: ${label}`, times);
  }
}

/** Times the review's own views, each from its key or button until it is painted, and then goes back. */
async function measureReview(app: App) {
  const byKey = (key: string) => () =>
    app.page.evaluate((key) => {
      const start = Date.now();
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
      return start;
    }, key);
  const steps = [
    ['Duplicates', 'Grid of duplicates', byKey('g'), '.tile img'],
    ['Similar shots', 'Grid of similar shots', byKey('g'), '.tile img'],
    ['Similar shots', 'Survey', byKey('v'), 'dialog .picture img:first-child'],
  ] as const;
  for (const [view, name, act, selector] of steps) {
    await untilShown(app, VIEWS[view], view);
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      const start = await act();
      times.push((await untilShown(app, selector)).end - start);
      await sleep(200);
      await act();
      await sleep(200);
    }
    report(name, times);
  }

  await untilShown(app, VIEWS.Duplicates, 'Duplicates');
  const ticks = [];
  for (let run = 0; run < RUNS; run++) {
    const tickAll = app.page.getByRole('checkbox', { name: 'Tick all groups' });
    const start = await tickAll.evaluate((box: HTMLElement) => {
      const start = Date.now();
      box.click();
      return start;
    });
    ticks.push((await untilShown(app, 'footer strong')).end - start);
    await tickAll.click();
  }
  report('Tick all groups', ticks);
}

/** Jumps through a whole list, and reports the DOM's size and the window's memory along the way. */
async function measureScrolling(app: App, name: string, scroller: string, axis: 'Top' | 'Left') {
  const session = await app.page.context().newCDPSession(app.page);
  const steps = 300;
  const samples = [];
  let elements = 0;
  for (let step = 1; step <= steps; step++) {
    const count = await app.page.evaluate(
      async ([scroller, axis, share]) => {
        const list = document.querySelector(scroller) as Element;
        list[`scroll${axis}`] = share * (axis === 'Top' ? list.scrollHeight : list.scrollWidth);
        await new Promise((resolve) => setTimeout(resolve, 100));
        return document.querySelectorAll('*').length;
      },
      [scroller, axis, step / steps] as const,
    );
    elements = Math.max(elements, count);
    if (step % 75) continue;
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    const metrics = await app.electron.evaluate(({ app }) => app.getAppMetrics());
    const resident = metrics.find(({ type }) => type === 'Tab')?.memory.workingSetSize ?? NaN;
    samples.push(`${Math.round(usedSize / 1e6)}/${Math.round(resident / 1000)}`);
  }
  console.log(`Scrolling ${name}: at most ${elements} elements; heap/process MB by quarters ${samples.join(', ')}`);
}

async function measureScan(folder: string) {
  mkdirSync(join(home, 'scan'));
  const app = await launch(join(home, 'scan'));
  await app.answerDialog(resolve(folder));
  await app.button('Choose folders…').waitFor();
  const delays = await app.electron.evaluateHandle(() => {
    const histogram = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    histogram.enable();
    return histogram;
  });
  const start = Date.now();
  await app.button('Choose folders…').click();
  const status = app.page.getByRole('region', { name: 'Scan' });
  await status.waitFor();
  const firstGroups = await untilShown(app, VIEWS.Duplicates);
  console.log(`First groups of a scan: ${firstGroups.end - start} ms`);
  await status.waitFor({ state: 'detached', timeout: 0 });
  console.log(`The whole scan: ${Date.now() - start} ms`);
  const [most, high] = await delays.evaluate((histogram) => [histogram.max, histogram.percentile(99.9)]);
  console.log(
    `Main process during a scan: longest stall ${Math.round(most / 1e6)} ms, 99.9% under ${Math.ceil(high / 1e6)} ms`,
  );
  await app.electron.close();
}

const stopDisplay = await provideDisplay('2048x1280');
try {
  if (!existsSync(library)) await generateLibrary(directory, { photos: Number(values.photos) });
  await measureLaunches();

  const app = await launch(home, library);
  const checking = app.page.getByRole('region', { name: 'Scan' });
  await checking.waitFor({ timeout: 10_000 }).catch(() => {}); // A small library is checked too quickly to see.
  await measureViews(app, ', during the check');
  await checking.waitFor({ state: 'detached', timeout: 0 });
  await measureViews(app, '');
  await measureReview(app);
  await measureScrolling(app, 'the largest group', '[aria-label="Group 1"] [style*="overflow-x"]', 'Left');
  await measureScrolling(app, 'the groups', 'main [style*="overflow-y"]', 'Top');
  await measureFilters(app);
  await measureScrolling(app, 'all photos', '[aria-label=Photos]', 'Top');
  await app.electron.close();

  if (values.scan) await measureScan(values.scan);
} finally {
  stopDisplay();
  rmSync(home, { recursive: true, force: true });
}
