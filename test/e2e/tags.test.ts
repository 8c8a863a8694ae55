// Carrying the tags of lesser copies into their keepers' sidecars. The tests run in order.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { withXmp } from '../imaging/support.ts';
import { alt, bag } from '../imaging/tagging.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { expectAccessible } from './accessibility.ts';
import { launch, type App } from './app.ts';

const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'twinlens-')));
const folder = join(home, 'Pictures');
let app: App;

const names = () => fs.readdirSync(folder).filter((name) => !name.startsWith('.'));
const sees = (text: string | RegExp) => app.page.getByText(text).first().waitFor();

async function screenshot(name: string) {
  if (!process.env.SCREENSHOTS) return;
  for (const theme of ['dark', 'light'] as const) {
    await app.setTheme(theme);
    await app.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${theme}.png`), animations: 'disabled' });
  }
}

beforeAll(async () => {
  fs.mkdirSync(folder);
  const tags = [
    ['', bag('dc:subject', 'sailing')],
    [alt('dc:description', 'At the lake'), alt('dc:description', 'Lake day &lt;b&gt;with Ann&lt;/b&gt;')],
  ];
  for (const [seed, [keepers, copys]] of tags.entries()) {
    const small = await jpeg(scene(seed, { width: 320, height: 240 }), { quality: 75 });
    fs.writeFileSync(join(folder, `IMG_${seed}.jpg`), withXmp(await jpeg(scene(seed)), '', keepers));
    fs.writeFileSync(join(folder, `IMG_${seed}_small.jpg`), withXmp(small, '', copys));
  }
  app = await launch(home);
  await app.resize(960, 620);
  await app.answerDialog(folder);
  await app.button('Choose folders…').click();
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') console.log(await app.page.locator('body').ariaSnapshot());
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app?.electron.close();
  fs.rmSync(home, { recursive: true, force: true });
});

test('shows the copies that can be merged, and asks about a conflict', async () => {
  await app.button('Merge 2 files…').waitFor();
  await sees(/can be merged/i);
  await screenshot('can-be-merged');
  await app.button('Merge 2 files…').click();
  await app.button('Move 1 file to Recently Removed').waitFor();
  await sees('Lightroom reads no sidecar for a JPEG');
  await screenshot('merge-conflict');
  await expectAccessible(app);
});

test('merges once the conflict is settled, and undoes it', async () => {
  const before = names();
  await app.page.getByRole('combobox', { name: /a caption/ }).selectOption({ label: 'Copy: Lake day <b>with Ann</b>' });
  await app.button('Move 2 files to Recently Removed').click();
  await sees('merged the tags of 2');
  expect(names()).toEqual(['IMG_0.jpg', 'IMG_0.jpg.xmp', 'IMG_1.jpg', 'IMG_1.jpg.xmp']);
  expect(fs.readFileSync(join(folder, 'IMG_1.jpg.xmp'), 'utf8')).toContain('Lake day &lt;b');
  await app.page.getByRole('button', { name: /^Undo/ }).first().click();
  await app.button('Merge 2 files…').waitFor();
  expect(names()).toEqual(before);
});
