import { expect, it } from 'vitest';
import { album } from './fixture.ts';

const pictures = (folders: string[]) => Object.fromEntries(folders.map((folder) => [`${folder}/a.jpg`, 1]));

it('passes over the folders that programs and systems fill in a home or on a drive', async () => {
  const own = [
    'Users/ann/Pictures',
    'Users/bo/Library/CloudStorage/Dropbox',
    'linux/home/cy/.private',
    'Android/media',
  ];
  const theirs = [
    ...['Users/ann/AppData/Local/Temp', 'Users/ann/AppData/Roaming/Chat', 'Program Files (x86)/Editor', 'Windows/Web'],
    ...['Windows.old/Users/ann/Pictures', 'FileHistory/ann/PC/Data', '2024-01-02-030405.backup/Data'],
    ...['Users/bo/Library/Caches/x', 'Users/bo/Library/Mail/V10', 'linux/usr/bin', 'linux/tmp', 'linux/var/cache'],
    ...['linux/home/cy/.local/share/x', 'linux/home/cy/site/node_modules/x', 'timeshift/snapshots/1', 'Android/data'],
    'shoot/CaptureOne/Cache/Thumbnails',
  ];
  const { scan, names } = await album(pictures([...own, ...theirs]));
  expect((await scan()).skipped).toBe(0);
  expect(names()).toEqual(Object.keys(pictures(own)).sort());
});

it("scans a user's own folders of the same names", async () => {
  const own = ['Temp', 'tmp', 'Library', 'Library/Containers', 'Windows', 'Windows/Temp', 'Cache', 'snap/2020'];
  own.push('Applications', 'private', 'var', 'System', 'Local', 'Backup', 'CaptureOne');
  const { scan, names } = await album(pictures(own));
  await scan();
  expect(names()).toEqual(Object.keys(pictures(own)).sort());
});

it.each(['AppData', 'AppData/Local', 'AppData/Local/Temp'])('scans %s when it is added itself', async (folder) => {
  const { scan, names, library, path } = await album(pictures(['AppData/Local/Temp']));
  library.folders.add([path(folder)]);
  await scan();
  expect(names()).toEqual(['AppData/Local/Temp/a.jpg']);
});
