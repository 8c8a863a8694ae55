import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Codebook } from './codebook.ts';
import { SignProjection, WIDTH } from './rows.ts';

/** All that is learned from training photos. */
export interface Model {
  codebook: Codebook;
  /** Reduces each cell of an ANNC-VLAD vector to a hash, along that cell's own principal components. */
  cellHashing: SignProjection;
  /** Reduces a descriptor to a hash. Its last 64 axes mirror the first, so mirroring swaps a hash's halves. */
  featureHashing: SignProjection;
}

/** The number of words as 32 bits, then the arrays of the model, all little-endian. */
export function serialiseModel({ codebook, cellHashing, featureHashing }: Model): Buffer {
  const parts: ArrayBufferView[] = [Int32Array.of(codebook.size), codebook.words];
  for (const { axes, thresholds } of [cellHashing, featureHashing]) parts.push(axes, thresholds);
  return Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
}

export function parseModel(file: Uint8Array): Model {
  const { buffer } = new Uint8Array(file);
  let offset = 0;
  const next = (bytes: number): ArrayBuffer => buffer.slice(offset, (offset += bytes));
  const projection = (sets: number): SignProjection =>
    new SignProjection(new Int16Array(next(sets * WIDTH * WIDTH * 2)), new Int32Array(next(sets * WIDTH * 4)));
  const [size] = new Int32Array(next(4));
  const codebook = new Codebook(new Int16Array(next(size * WIDTH * 2)));
  return { codebook, cellHashing: projection(size), featureHashing: projection(1) };
}

/** `TWINLENS_MODEL` names a model from `npm run train` to use in place of the one that ships. */
function readModelFile(): Buffer {
  return readFileSync(process.env.TWINLENS_MODEL ?? createRequire(import.meta.url).resolve('#model'));
}

let loaded: Model | undefined;
let digest: string | undefined;

export function currentModel(): Model {
  return (loaded ??= parseModel(readModelFile()));
}

export function modelDigest(): string {
  return (digest ??= createHash('sha256').update(readModelFile()).digest('hex').slice(0, 16));
}
