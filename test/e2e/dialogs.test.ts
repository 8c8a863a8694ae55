import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeAlbum } from './album.ts';
import { launch } from './app.ts';

test('the folder dialog opens in Pictures and then where it was left, and no dock shows a scan as done', async () => {
  const album = await makeAlbum();
  const { electron, page, button } = await launch(album.home);
  onTestFinished(() => electron.close().then(album.remove));
  const pictures = await electron.evaluate(({ app, dialog, BrowserWindow }, folder) => {
    const seen = Object.assign(globalThis, { places: [], bars: [] });
    dialog.showOpenDialog = async (_, { defaultPath }) => (seen.places.push(defaultPath), { filePaths: [folder] });
    BrowserWindow.getAllWindows()[0].setProgressBar = (value) => void seen.bars.push(value);
    return app.getPath('pictures');
  }, album.folder);

  await button('Choose folders…').click();
  await page.getByText(`Watching · ${album.photos}`).waitFor();
  await button(/^Add folders?/).click();
  await expect.poll(() => electron.evaluate(() => globalThis.places)).toEqual([pictures, dirname(album.folder)]);
  const bars = await electron.evaluate(() => globalThis.bars);
  expect(bars).not.toEqual([]);
  if (process.platform === 'linux') expect(bars.filter((value) => value > 1)).toEqual([]);
});
