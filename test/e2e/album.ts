import { mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { resize } from '../../core/imaging/index.ts';
import { crop, jpeg, scene, turn } from '../support/pictures.ts';

export const SIZE = { width: 1280, height: 960 };
export const CROP = { x: 320, y: 160, width: 720, height: 600 };
/** Windows allows no angle brackets in a name. */
export const MARKUP_NAME = process.platform === 'win32' ? '&lt;b&gt;.jpg' : '<img src=x onerror=window.hacked=1>.jpg';

/** A temporary home with a folder of generated photos: three groups of duplicates, a burst, and a few others. */
export async function makeAlbum() {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'twinlens-e2e-')));
  const folder = join(home, 'Pictures');
  const write = (name: string, bytes: Uint8Array) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
    utimesSync(path, new Date(2024, 4, 17), new Date(2024, 4, 17));
    return path;
  };

  const [harbour, meadow, street, burst, alone] = [1, 2, 3, 4, 5].map((seed) => scene(seed, SIZE));
  write('harbour.jpg', await jpeg(harbour, { quality: 95 }));
  write('shared/harbour-small.jpg', await jpeg(resize(harbour, { width: 640, height: 480 }), { quality: 80 }));
  write('meadow.jpg', await jpeg(meadow));
  write('meadow-crop.jpg', await jpeg(turn(crop(meadow, CROP))));
  write('street.jpg', await jpeg(street));
  write(`shared/${MARKUP_NAME}`, await jpeg(street));
  for (const shot of [0, 1, 2]) {
    const frame = crop(burst, { x: 40 * shot, y: 30 * shot, width: 1120, height: 840 });
    write(`burst-${shot}.jpg`, await jpeg(frame, { exif: { DateTimeOriginal: `2023:08:02 10:15:0${shot}` } }));
  }
  write('alone.jpg', await jpeg(alone));
  write('broken.jpg', new TextEncoder().encode('This is not a picture.'));

  const remove = () => rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  return { home, folder, write, remove, photos: 10, pictures: { harbour, meadow, alone } };
}

export type Album = Awaited<ReturnType<typeof makeAlbum>>;
