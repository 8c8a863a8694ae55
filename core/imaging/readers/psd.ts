// A Photoshop file is shown through its composite, the flattened picture at its end. Its layers are never decoded.
import { Unreadable } from '../../basics/unreadable.ts';
import { checkSize } from '../limits.ts';
import type { OpenedPicture } from '../opened-picture.ts';
import { resourcesOf } from '../tags/iptc.ts';
import { openSamples, type Layout } from './samples.ts';

/** By the file's colour mode. A duotone is stored as its grey. */
const MODES: Record<number, [Layout['colours'], bands: number] | undefined> = {
  1: ['grey', 1],
  3: ['rgb', 3],
  4: ['cmyk', 4],
  8: ['grey', 1],
};
const RESOURCE = { profile: 0x40f, version: 0x421 };
const [HEADER_BYTES, PLAIN, RUN_LENGTHS] = [26, 0, 1];
/** PackBits makes at most this many bytes of one. */
const MAX_EXPANSION = 64;

export async function openPsd(bytes: Buffer): Promise<OpenedPicture> {
  const damaged = new Unreadable({ code: 'damaged', format: 'psd' });
  // A large document, PSB, has wider lengths.
  const isLarge = bytes[5] === 2;
  let at = HEADER_BYTES;
  const section = (lengthBytes: number): Buffer => {
    if (at + lengthBytes + 2 > bytes.length) throw damaged;
    const length = lengthBytes === 8 ? Number(bytes.readBigUInt64BE(at)) : bytes.readUInt32BE(at);
    at += lengthBytes + length;
    return bytes.subarray(at - length, at);
  };
  const [, resources, layers] = [4, 4, isLarge ? 8 : 4].map(section);
  if (at + 2 > bytes.length) throw damaged;

  const [channels, bits, mode, compression] = [12, 22, 24, at].map((place) => bytes.readUInt16BE(place));
  const [height, width] = [bytes.readUInt32BE(14), bytes.readUInt32BE(18)];
  checkSize({ width, height }, 'whole');
  const [colours, inks = 0] = MODES[mode] ?? [];
  if (!colours || channels < inks || ![8, 16, 32].includes(bits) || ![PLAIN, RUN_LENGTHS].includes(compression)) {
    throw new Unreadable({ code: 'unsupported', format: 'psd' });
  }
  const resource = (wanted: number): Buffer | undefined =>
    resourcesOf(resources).resources.find(({ id }) => id === wanted)?.body;
  // Saved without "Maximize Compatibility", the composite is blank.
  if (resource(RESOURCE.version)?.[4] === 0) throw new Unreadable({ code: 'no-preview', format: 'psd' });

  // A negative count of layers says that the first further channel is the transparency, and no saved selection.
  const hasAlpha = channels > inks && layers[isLarge ? 8 : 4] >= 0x80;
  const layout = { width, height, colours, hasAlpha, bits, bands: inks + Number(hasAlpha) };
  const data = bytes.subarray(at + 2);
  if (data.length * MAX_EXPANSION < (width * height * layout.bands * bits) / 8) throw damaged;
  const picture = await openSamples('psd', { ...layout, profile: resource(RESOURCE.profile) }, (samples) => {
    const rows = compression === PLAIN ? data : data.subarray(channels * height * (isLarge ? 4 : 2));
    if (!interleave(rows, compression === RUN_LENGTHS, layout, samples)) throw damaged;
  });
  return {
    ...picture,
    // Layers and saved selections are pictures that a flat copy lacks, as further pages are.
    frames: layers.some(Boolean) || channels > layout.bands ? 2 : 1,
    blocks: [{ kind: 'photoshop', bytes: resources }],
  };
}

/** The file has one channel after another. False if `data` ends too soon. */
function interleave(data: Buffer, isPacked: boolean, layout: Layout, samples: Buffer): boolean {
  const { width, height, bands, bits, colours } = layout;
  const size = bits / 8;
  const row = Buffer.alloc(width * size);
  let at = 0;
  for (let band = 0; band < bands; band++) {
    // Photoshop stores how little ink there is.
    const inversion = colours === 'cmyk' && band < 4 ? 0xff : 0;
    for (let y = 0, to = band * size; y < height; y++) {
      at = isPacked ? unpack(data, at, row) : at + (data.subarray(at).copy(row) === row.length ? row.length : Infinity);
      if (at > data.length) return false;
      for (let x = 0; x < row.length; x += size, to += bands * size) {
        for (let byte = 0; byte < size; byte++) samples[to + byte] = row[x + byte] ^ inversion;
      }
    }
  }
  return true;
}

/** Fills `row` from PackBits, and returns where that ends. */
function unpack(data: Buffer, from: number, row: Buffer): number {
  let at = from;
  for (let x = 0; x < row.length && at <= data.length;) {
    const count = (data[at++] << 24) >> 24;
    if (count >= 0) for (let left = count; left >= 0; left--) row[x++] = data[at++];
    else if (count > -128) for (let left = -count, value = data[at++]; left >= 0; left--) row[x++] = value;
  }
  return at;
}
