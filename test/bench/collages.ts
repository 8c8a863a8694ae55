// Any number of distinct descriptions with the statistics of real photos: each is of four random views of four photos.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { seededRandom } from '../../core/basics/random.ts';
import { decodePreview, type Pixels, type Size } from '../../core/imaging/index.ts';
import { warp } from '../../core/matching/measure/blocks.ts';
import { describe } from '../../core/vlad/describe.ts';
import { Pool } from '../../core/workers/pool.ts';
import { pasted } from '../support/edits.ts';

export const BATCH = 2000;
const SOURCES_OF_BATCH = 250;
const SIZE = { width: 500, height: 375 };

/** Turned a little, stretched a little, mirrored or not, and at a scale that keeps it within the photo. */
function view(photo: Pixels, size: Size, random: () => number) {
  const reach = (0.45 + 0.35 * random()) * Math.min(photo.width / size.width, photo.height / size.height);
  const [turn, stretch, flip] = [0.3 * (random() - 0.5), 0.8 + 0.2 * random(), random() < 0.5 ? -1 : 1];
  const [across, down] = [flip * stretch * reach * size.width, reach * size.height];
  const [a, b] = [(across * Math.cos(turn)) / photo.width, (across * Math.sin(turn)) / photo.height];
  const [c, d] = [(-down * Math.sin(turn)) / photo.width, (down * Math.cos(turn)) / photo.height];
  const centre = (half: number) => half + random() * (1 - 2 * half);
  const [x, y] = [centre((Math.abs(a) + Math.abs(c)) / 2), centre((Math.abs(b) + Math.abs(d)) / 2)];
  return warp(photo, [a, b, c, d, x - (a + c) / 2, y - (b + d) / 2], size);
}

/** A task of the pool. */
export async function writeCollages({ paths, seed, file }: { paths: string[]; seed: number; file: string }) {
  const random = seededRandom(seed);
  const any = (items) => items[Math.floor(random() * items.length)];
  const photos = [];
  while (photos.length < SOURCES_OF_BATCH) photos.push((await decodePreview(readFileSync(any(paths)))).pixels);
  const described = [];
  while (described.length < BATCH) {
    const [left, top] = [SIZE.width, SIZE.height].map((side) => Math.round(side * (0.25 + 0.5 * random())));
    let collage = { ...SIZE, data: new Uint8Array(SIZE.width * SIZE.height * 3) };
    for (const x of [0, left]) {
      for (const y of [0, top]) {
        const size = { width: x ? SIZE.width - x : left, height: y ? SIZE.height - y : top };
        collage = pasted(collage, view(any(photos), size, random), x, y);
      }
    }
    described.push(await describe(collage, 'wasm'));
  }
  writeFileSync(file, serialize(described));
}

/** In batches, which are kept for the next run. */
export async function* collages(work: string, paths: string[], count: number) {
  mkdirSync(join(work, 'collages'), { recursive: true });
  const files = Array.from({ length: Math.ceil(count / BATCH) }, (_, index) => join(work, 'collages', `${index}.bin`));
  const pool = new Pool();
  const write = (file, index) =>
    existsSync(file) || pool.run({ url: import.meta.url }, 'writeCollages', { paths, seed: index + 1, file });
  await Promise.all(files.map(write));
  await pool.close();
  for (const file of files) yield deserialize(readFileSync(file));
}
