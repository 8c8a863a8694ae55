import { Kernel, type Pointer } from './kernel.ts';

interface HashesKernel {
  matchFeatures(
    a: Pointer,
    aCount: number,
    b: Pointer,
    bCount: number,
    mirrored: boolean,
    everywhere: boolean,
    limit: number,
    ratio: number,
    out: Pointer,
  ): number;
  scoreVectors(
    query: Pointer,
    vectors: Pointer,
    count: number,
    bytes: number,
    layoutWeight: number,
    colourWeight: number,
    out: Pointer,
  ): void;
}

let loaded: Kernel<HashesKernel> | undefined;

export const hashesKernel = (): Kernel<HashesKernel> => (loaded ??= new Kernel<HashesKernel>('hashes'));
