// Serves the window's own files, and pictures and videos by id. It is all that the window can load.
import { protocol } from 'electron';
import log from 'electron-log/main.js';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { messageOf } from '../core/basics/errors.ts';
import type { VideoPart } from './contract.ts';
import type { RemoteLibrary } from './library.ts';

const SCHEME = 'twinlens';
export const HOME = `${SCHEME}://app/`;

const RENDERER = join(import.meta.dirname, '../renderer');
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "media-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, stream: true } },
  ]);
}

export function serve(library: Promise<RemoteLibrary>): void {
  protocol.handle(SCHEME, async ({ url, headers }) => {
    try {
      return await respond(url.slice(HOME.length), headers.get('Range'), library);
    } catch (error) {
      log.warn(`Could not serve ${url}: ${messageOf(error)}`);
      return reply(undefined);
    }
  });
}

async function respond(path: string, range: string | null, library: Promise<RemoteLibrary>): Promise<Response> {
  const [, kind, id, longSide] = /^(thumbnail|picture|video)\/(-?\d+)(?:\/([1-9]\d{0,4}))?$/.exec(path) ?? [];
  if (kind) {
    // A checked folder's files have negative ids.
    const source = (await library)[Number(id) < 0 ? 'archive' : 'photos'];
    if (kind === 'thumbnail') return reply(await source.thumbnail(Number(id)));
    if (kind === 'picture') return reply(await source.render(Number(id), Number(longSide)));
    const start = Number(/^bytes=(\d{1,15})-/.exec(range ?? '')?.[1] ?? 0);
    return replyWithPart(await source.videoPart(Number(id), start), start);
  }

  const file = path === '' ? 'index.html' : /^assets\/[\w-]+\.\w+$/.exec(path)?.[0];
  return file ? reply(await readFile(join(RENDERER, file)), TYPES[extname(file)]) : reply(undefined);
}

function reply(body: Uint8Array | undefined, type = 'image/jpeg'): Response {
  if (!body) return new Response(null, { status: 404 });
  return new Response(body as Uint8Array<ArrayBuffer>, {
    headers: { 'Content-Type': type, 'Content-Security-Policy': POLICY, 'X-Content-Type-Options': 'nosniff' },
  });
}

/** Chromium tells a video's container by its bytes. */
function replyWithPart(part: VideoPart | undefined, start: number): Response {
  if (!part?.bytes.length) return reply(undefined);
  const { body, headers } = reply(part.bytes, 'video/mp4');
  headers.set('Accept-Ranges', 'bytes');
  headers.set('Content-Length', String(part.bytes.length));
  headers.set('Content-Range', `bytes ${start}-${start + part.bytes.length - 1}/${part.total}`);
  return new Response(body, { status: 206, headers });
}
