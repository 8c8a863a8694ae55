// A photo's local features as the library stores them: 24 bytes each, in the order of their codewords.
//   0-15 the descriptor's hash   16-17 x   18-19 y   20 scale   21 angle   22 codeword   23 codeword when mirrored
// Before them stand the picture's width and height, in 16 bits each. The kernel that aligns them reads them too.
import type { Size } from '../model/picture.ts';
import type { Keypoint } from './extractor.ts';

export const FEATURE_LIMIT = 512;
export const HEADER_BYTES = 4;
export const FEATURE_BYTES = 24;

const POSITION_STEPS = 0xffff;
const SCALE_STEPS_PER_OCTAVE = 24;
const ANGLE_STEPS_PER_RADIAN = 256 / (2 * Math.PI);

export interface Unpacked {
  size: Size;
  keypoints: Keypoint[];
  /** 16 bytes for each keypoint. */
  hashes: Uint8Array;
  words: Uint8Array;
  mirroredWords: Uint8Array;
}

export function packFeatures({ size, keypoints, hashes, words, mirroredWords }: Unpacked): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + keypoints.length * FEATURE_BYTES);
  const view = new DataView(bytes.buffer);
  view.setUint16(0, size.width, true);
  view.setUint16(2, size.height, true);
  const order = keypoints.map((_, index) => index).sort((a, b) => words[a] - words[b]);
  order.forEach((index, place) => {
    const { x, y, scale, angle } = keypoints[index];
    const at = HEADER_BYTES + place * FEATURE_BYTES;
    for (let i = 0; i < 16; i++) bytes[at + i] = hashes[index * 16 + i];
    view.setUint16(at + 16, Math.round((x / size.width) * POSITION_STEPS), true);
    view.setUint16(at + 18, Math.round((y / size.height) * POSITION_STEPS), true);
    bytes[at + 20] = Math.round((Math.log2(scale) + 1) * SCALE_STEPS_PER_OCTAVE);
    bytes[at + 21] = Math.round(angle * ANGLE_STEPS_PER_RADIAN);
    bytes[at + 22] = words[index];
    bytes[at + 23] = mirroredWords[index];
  });
  return bytes;
}

/** Reads packed features in place. Its size is that of the picture in which they were found. */
export class PackedFeatures implements Size {
  readonly bytes: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly count: number;
  /** Without the header. */
  readonly records: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.width = bytes[0] | (bytes[1] << 8);
    this.height = bytes[2] | (bytes[3] << 8);
    this.records = bytes.subarray(HEADER_BYTES);
    this.count = this.records.length / FEATURE_BYTES;
  }

  /** The indices of the `count` features of largest scale, rising. Of equal ones, the first count. */
  coarsest(count: number): number[] {
    const scaleOf = (index: number): number => this.records[index * FEATURE_BYTES + 20];
    const tally = new Array<number>(256).fill(0);
    for (let index = 0; index < this.count; index++) tally[scaleOf(index)]++;
    let [finest, placesLeft] = [255, count];
    while (finest > 0 && tally[finest] < placesLeft) placesLeft -= tally[finest--];
    const indices = [];
    for (let index = 0; index < this.count; index++) {
      if (scaleOf(index) > finest || (scaleOf(index) === finest && placesLeft-- > 0)) indices.push(index);
    }
    return indices;
  }
}
