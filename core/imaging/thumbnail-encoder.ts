// Every scanned photo gets a thumbnail. Coding it in our own kernel means that a worker which meets only ordinary
// JPEGs never starts wasm-vips, which costs as much as dozens of photos.
import { Kernel } from '../kernels/kernel.ts';
import type { Pixels } from '../model/picture.ts';
import { MARKER, ZIGZAG } from './readers/jpeg-header.ts';

type Encoder = Record<'tokenise' | 'writeTokens', (...arguments_: number[]) => number>;

/** The kernel numbers AC symbols from 0, and DC symbols from here. */
const DC = 256;
const SYMBOLS = DC + 16;
const BASELINE_FRAME = 0xc0;

/** With the features and the vectors, this keeps a photo within 30 KB of the library. */
export const MAX_THUMBNAIL_BYTES = 11_500;
/** Beyond this, every step but the first is the most that a file can hold. */
const MAX_COARSENESS = 150;

/** Quantisation steps, row by row, for Y and for chroma. They grow with frequency; tones are kept at any coarseness. */
function stepsAt(coarseness: number): number[][] {
  const stepsOf = (lowest: number, growth: number): number[] =>
    FREQUENCIES.map((frequency) => Math.min(255, Math.round(lowest + coarseness * growth * frequency)));
  return [stepsOf(8, 1.75), stepsOf(10, 3.5)];
}

const FREQUENCIES = Array.from({ length: 64 }, (_, place) => Math.hypot(place >> 3, place & 7) ** 1.5);

let loaded: Kernel<Encoder> | undefined;

/** Huffman's code lengths for counts in rising order, by merging from two queues. */
function codeLengths(counts: number[]): number[] {
  const [weights, parents] = [[...counts], [] as number[]];
  let [leaf, branch] = [0, counts.length];
  const take = (): number => {
    const node = leaf < counts.length && !(weights[branch] < weights[leaf]) ? leaf++ : branch++;
    parents[node] = weights.length;
    return weights[node];
  };
  while (weights.length < 2 * counts.length - 1) weights.push(take() + take());
  const depthOf = (node: number): number => (node === weights.length - 1 ? 0 : 1 + depthOf(parents[node]));
  const lengths = counts.map((_, node) => depthOf(node));
  // JPEG allows 16 bits, and flatter counts give shorter codes.
  return Math.max(...lengths) > 16 ? codeLengths(counts.map((count) => (count >> 1) + 1)) : lengths;
}

/** Fills `codes` for the symbols that were counted, and returns the table as a file has it. */
function huffmanTable(counts: Int32Array, codes: Int32Array): number[] {
  const symbols = [...counts.keys()].filter((symbol) => counts[symbol]).sort((a, b) => counts[b] - counts[a]);
  // A symbol that never occurs takes the code of all ones, which JPEG forbids.
  const lengths = codeLengths([0, ...symbols.map((symbol) => counts[symbol]).reverse()]).sort((a, b) => a - b);
  const perLength = new Array<number>(16).fill(0);
  let code = 0;
  for (const [index, symbol] of symbols.entries()) {
    perLength[lengths[index] - 1]++;
    codes[symbol] = code | (lengths[index] << 16);
    code = (code + 1) << (lengths[index + 1] - lengths[index]);
  }
  return [...perLength, ...symbols];
}

function word(value: number): number[] {
  return [value >> 8, value & 255];
}

function segment(marker: number, body: number[]): number[] {
  return [0xff, marker, ...word(body.length + 2), ...body];
}

/** A baseline JPEG at the thumbnails' usual quality, or for a busy picture at one that fits. */
export function encodeSmallJpeg(pixels: Pixels): Uint8Array {
  for (let coarseness = 1; ;) {
    const file = encodeWith(stepsAt(coarseness), pixels);
    if (file.length <= MAX_THUMBNAIL_BYTES || coarseness > MAX_COARSENESS) return file;
    // A file shrinks about as the square root of its steps grows.
    coarseness *= 1.08 * (file.length / MAX_THUMBNAIL_BYTES) ** 2.2;
  }
}

function encodeWith(tables: number[][], { data, width, height }: Pixels): Uint8Array {
  const kernel = (loaded ??= new Kernel<Encoder>('jpeg'));
  return kernel.scoped(() => {
    const mostTokens = Math.ceil(width / 16) * Math.ceil(height / 16) * 6 * 64;
    const [rgb, steps] = [kernel.put(data), kernel.put(new Float32Array(tables.flat()))];
    const [tally, tokens] = [kernel.put(new Int32Array(SYMBOLS)), kernel.allocate(4 * mostTokens)];
    const tokensEnd = kernel.call.tokenise(rgb, width, height, steps, tally, tokens);

    const [counts, codes] = [new Int32Array(kernel.take(tally, 4 * SYMBOLS)), new Int32Array(SYMBOLS)];
    const dcTable = huffmanTable(counts.subarray(DC), codes.subarray(DC));
    const acTable = huffmanTable(counts.subarray(0, DC), codes);
    const header = [0xff, 0xd8].concat(
      ...tables.map((table, id) => segment(MARKER.quantisation, [id, ...ZIGZAG.map((place) => table[place])])),
      // Three components, each as its id, its sampling and its steps.
      segment(BASELINE_FRAME, [8, ...word(height), ...word(width), 3, 1, 0x22, 0, 2, 0x11, 1, 3, 0x11, 1]),
      segment(MARKER.huffman, [0x00, ...dcTable, 0x10, ...acTable]),
      segment(MARKER.scan, [3, 1, 0, 2, 0, 3, 0, 0, 63, 0]),
    );

    const scan = kernel.allocate(8 * mostTokens);
    const scanBytes = kernel.call.writeTokens(tokens, tokensEnd, kernel.put(codes), scan) - scan;
    const file = new Uint8Array(header.length + scanBytes + 2);
    file.set(header);
    file.set(new Uint8Array(kernel.buffer, scan, scanBytes), header.length);
    file.set([0xff, MARKER.end], header.length + scanBytes);
    return file;
  });
}
