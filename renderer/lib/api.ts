import type { Api, Bridge, Reply } from '../../electron/contract.ts';

export type * from '../../electron/contract.ts';

export const bridge = (window as unknown as { twinlens: Bridge }).twinlens;

export function valueOf(reply: Reply): unknown {
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}

const byName = (get: (name: string) => unknown): object => new Proxy({}, { get: (_, name) => get(String(name)) });

/** The main process's services. A failed call rejects with a message for the user. */
export const api = byName((service) =>
  byName(
    (method) =>
      async (...args: unknown[]) =>
        valueOf(await bridge.call(service, method, args)),
  ),
) as Api;

export function thumbnailUrl(contentId: number): string {
  return `/thumbnail/${contentId}`;
}

export function pictureUrl(contentId: number, longSide: number): string {
  return `/picture/${contentId}/${longSide}`;
}

export function videoUrl(contentId: number): string {
  return `/video/${contentId}`;
}
