// Serves the window's own files, and pictures by id. It is all that the window can load.
import { protocol } from 'electron';
import log from 'electron-log/main.js';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { messageOf } from '../core/basics/errors.ts';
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
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function serve(library: Promise<RemoteLibrary>): void {
  protocol.handle(SCHEME, async ({ url }) => {
    try {
      return await respond(url.slice(HOME.length), library);
    } catch (error) {
      log.warn(`Could not serve ${url}: ${messageOf(error)}`);
      return reply(undefined);
    }
  });
}

async function respond(path: string, library: Promise<RemoteLibrary>): Promise<Response> {
  const [, thumbnail] = /^thumbnail\/(\d+)$/.exec(path) ?? [];
  if (thumbnail) return reply(await (await library).photos.thumbnail(Number(thumbnail)));

  const [, content, longSide] = /^picture\/(\d+)\/([1-9]\d{0,4})$/.exec(path) ?? [];
  if (content) return reply(await (await library).photos.render(Number(content), Number(longSide)));

  const file = path === '' ? 'index.html' : /^assets\/[\w-]+\.\w+$/.exec(path)?.[0];
  return file ? reply(await readFile(join(RENDERER, file)), TYPES[extname(file)]) : reply(undefined);
}

function reply(body: Uint8Array | undefined, type = 'image/jpeg'): Response {
  if (!body) return new Response(null, { status: 404 });
  return new Response(body as Uint8Array<ArrayBuffer>, {
    headers: { 'Content-Type': type, 'Content-Security-Policy': POLICY, 'X-Content-Type-Options': 'nosniff' },
  });
}
