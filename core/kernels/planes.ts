import { Kernel } from './kernel.ts';

type PlanesKernel = Record<
  'plan' | 'resamplePlane' | 'turnPlane' | 'splitRows' | 'prepareTransform' | 'transformBlocks' | 'compareBlocks',
  (...arguments_: number[]) => void
>;

let loaded: Kernel<PlanesKernel> | undefined;

/** Runs `work`, then frees all that it allocated. */
export function withPlanesKernel<Result>(work: (kernel: Kernel<PlanesKernel>) => Result): Result {
  if (!loaded) (loaded = new Kernel<PlanesKernel>('planes')).call.prepareTransform();
  const kernel = loaded;
  return kernel.scoped(() => work(kernel));
}
