// The pool's share of showing photos.
import { free } from '../basics/memory.ts';
import { hashOf, readPhoto } from '../disk/reading.ts';
import { decodeAt, encodeJpeg, fitWithin, readFacts } from '../imaging/index.ts';
import { mapDifferences } from '../matching/difference-map.ts';
import { OpenedFile } from '../matching/opened-file.ts';
import type { DifferenceMap, Size, Transform } from '../model/index.ts';

const RENDER_QUALITY = 92;

/** An upright JPEG of a picture in any format, with the picture's full size. */
export async function renderPicture(input: {
  source: string | Uint8Array;
  longSide: number;
}): Promise<{ jpeg: Uint8Array; size: Size }> {
  const bytes = typeof input.source === 'string' ? await readPhoto(input.source) : input.source;
  const { width, height } = await readFacts(bytes);
  const pixels = await decodeAt(bytes, fitWithin({ width, height }, input.longSide));
  return { jpeg: await encodeJpeg(pixels, RENDER_QUALITY), size: { width, height } };
}

export async function findDifferences(input: {
  paths: [string, string];
  transform: Transform;
  ignoreTone: boolean;
}): Promise<DifferenceMap> {
  const files: OpenedFile[] = [];
  try {
    for (const path of input.paths) {
      const bytes = await readPhoto(path);
      files.push(new OpenedFile({ hash: hashOf(bytes), facts: await readFacts(bytes), paths: [path] }));
      free(bytes);
    }
    return await mapDifferences(files[0], files[1], input.transform, input.ignoreTone);
  } finally {
    for (const file of files) file.close();
  }
}
