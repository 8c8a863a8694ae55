import { Kernel } from './kernel.ts';

type Calls = Record<
  'plan' | 'resamplePlane' | 'turnPlane' | 'splitRows' | 'prepareTransform' | 'transformBlocks' | 'compareBlocks',
  (...arguments_: number[]) => void
>;

export type PlanesKernel = Kernel<Calls>;

let loaded: PlanesKernel | undefined;

/** Runs `work`, then frees all that it allocated. */
export function withPlanesKernel<Result>(work: (kernel: PlanesKernel) => Result): Result {
  if (!loaded) (loaded = new Kernel<Calls>('planes')).call.prepareTransform();
  const kernel = loaded;
  return kernel.scoped(() => work(kernel));
}
