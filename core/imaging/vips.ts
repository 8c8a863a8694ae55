import type Vips from 'wasm-vips';

export type Library = Awaited<ReturnType<typeof Vips>>;
export type Image = InstanceType<Library['Image']>;

let loading: Promise<Library> | undefined;

async function load(): Promise<Library> {
  const vips = await (await import('wasm-vips')).default();
  vips.concurrency(1);
  vips.Cache.max(0);
  vips.setAutoDeleteLater(true);
  return vips;
}

/** Runs `work`, and frees every image that it made. */
export async function withVips<Result>(work: (vips: Library) => Result): Promise<Result> {
  const vips = await (loading ??= load());
  try {
    return work(vips);
  } finally {
    while (vips.deletionQueue.length) vips.deletionQueue[0].preventAutoDelete().delete();
  }
}
