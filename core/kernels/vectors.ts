import { Kernel, type Pointer } from './kernel.ts';

interface VectorsKernel {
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

let loaded: Kernel<VectorsKernel> | undefined;

export const vectorsKernel = (): Kernel<VectorsKernel> => (loaded ??= new Kernel<VectorsKernel>('vectors'));
