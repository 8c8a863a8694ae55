import { join } from 'node:path';
import { expect, test } from 'vitest';
import { original } from '../removal/fixture.ts';
import { archiveAndCard } from './fixture.ts';

test('check, import, history and undo on the command line', async () => {
  const { json, run, card, photos, path } = await archiveAndCard(
    { 'a.jpg': original },
    { 'a.jpg': original, 'b.txt': 'b' },
  );
  expect(await json('check', card)).toMatchObject({
    safe: false,
    files: [
      {
        path: join(card, 'a.jpg'),
        status: 'identical',
        in: path('a.jpg'),
        reason: expect.any(String),
        code: 'same-bytes',
      },
      { path: join(card, 'b.txt'), status: 'new', in: null },
    ],
  });
  expect((await run('import', card, '--into', photos)).stdout).toContain('Would copy 1 file');
  const copied = [{ from: join(card, 'b.txt'), to: path('b.txt') }];
  expect(await json('import', card, '--into', photos, '--apply')).toMatchObject({ applied: true, copied, refused: [] });
  expect((await run('check', card)).stdout).toBe(`${card} is safe to erase: all 2 files are in your archive.\n`);
  expect((await json('history')).imports).toMatchObject([{ from: card, into: photos, files: 1 }]);
  expect((await run('undo')).stdout).toContain('Took back 1 imported file.');
  expect(await run('check', 'nowhere')).toMatchObject({ status: 1, stderr: expect.stringContaining('does not exist') });
});
