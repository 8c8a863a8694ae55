import { expect, it, onTestFinished, vi } from 'vitest';
import { UserError } from '../../core/basics/errors.ts';
import { SCAN_TASKS } from '../../core/scan/self-test.ts';
import { Pool } from '../../core/workers/pool.ts';
import { sandbox } from '../support/library.ts';
import { picture } from './fixture.ts';

/** Runs every task from another module. */
class DivertedPool extends Pool {
  constructor(name = './faulty-tasks.ts') {
    super();
    this.run = (_, ...task) => super.run({ url: new URL(name, import.meta.url).href }, ...task);
  }
}

it('loses only the file on which a decoder crashes, and the worker that it corrupted', async () => {
  const { write, open, path } = sandbox();
  for (const seed of [1, 2, 3, 4]) write(`${seed}.jpg`, await picture(seed));
  write('1b.jpg', 'trap');
  const library = await open({}, new DivertedPool());
  expect(await library.scanner.scan()).toMatchObject({ photos: 4, skipped: 1 });
  expect(library.photos.skipped().items).toEqual([
    { path: path('1b.jpg'), reason: expect.objectContaining({ code: 'decoder-failed' }) },
  ]);
});

it('tries a file again that was skipped for want of memory', async () => {
  const { write, open } = sandbox();
  write('a.jpg', 'huge');
  const reasonWith = async (pool?: Pool) => {
    const library = await open({}, pool);
    await library.scanner.scan();
    return library.photos.skipped().items[0].reason.code;
  };
  expect([await reasonWith(new DivertedPool()), await reasonWith()]).toEqual(['out-of-memory', 'not-a-picture']);
});

it('loses only the file on which a decoder hangs', async () => {
  const { write, open } = sandbox();
  write('a.jpg', 'hang');
  const pool = new DivertedPool();
  await pool.run(SCAN_TASKS, 'selfTest', 'wasm');
  const library = await open({}, pool);
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  const spy = vi.spyOn(AbortSignal, 'timeout').mockImplementationOnce(() => timeout(300));
  onTestFinished(() => spy.mockRestore());
  expect(await library.scanner.scan()).toMatchObject({ photos: 0, skipped: 1 });
  expect(library.photos.skipped().items[0].reason).toMatchObject({ detail: expect.stringMatching(/no answer/) });
  write('b.jpg', await picture(1));
  expect(await library.scanner.scan()).toMatchObject({ photos: 1, skipped: 1 });
});

const padded = async (seed: number, bytes: number) => Buffer.concat([await picture(seed), Buffer.alloc(bytes)]);

it('hashes large files in the pool, and describes identical ones once', async () => {
  const { write, open } = sandbox();
  for (const name of ['a.jpg', 'b.jpg']) write(name, await padded(1, 1e6));
  write('c.jpg', await padded(2, 1e6));
  expect(await (await open()).scanner.scan()).toMatchObject({ photos: 3, described: 2 });
});

it.each([0, 1e6])('fails the scan, and blames no file, when no worker can start (%d more bytes)', async (bytes) => {
  const { write, open } = sandbox();
  write('a.jpg', await padded(1, bytes));
  const library = await open({}, new DivertedPool('./missing.ts'));
  await expect(library.scanner.scan()).rejects.toThrow(/installation/);
  expect(library.counts().skipped).toBe(0);
});

it('lends bytes to a task and gets them back', async () => {
  const pool = new Pool();
  onTestFinished(() => pool.close());
  const lent = new TextEncoder().encode('abc');
  const { hash, bytes } = await pool.run(SCAN_TASKS, 'hashPhoto', lent, { transfer: [lent.buffer], giveBack: true });
  expect([lent.length, Buffer.from(bytes).toString()]).toEqual([0, 'abc']);
  expect(hash).toMatch(/^ba7816bf8f01cfea/);
});

it.each(['worker_threads', 'child_process'] as const)('carries bytes and a UserError from %s', async (runtime) => {
  const pool = new Pool();
  onTestFinished(() => pool.close());
  const tasks = { url: new URL('../../core/review/tasks.ts', import.meta.url).href };
  const render = (source: Uint8Array) => pool.run(tasks, 'renderPicture', { source, longSide: 32 }, { runtime });
  expect([...(await render(await picture(1))).jpeg.subarray(0, 2)]).toEqual([0xff, 0xd8]);
  await expect(render(new Uint8Array(9))).rejects.toBeInstanceOf(UserError);
});
