/**
 * Gives the memory under these arrays back at once, and leaves them empty. V8 answers each 64 MB of dead arrays with a
 * full collection, which also discards compiled code; for a worker that reads photos, that is ten times a second.
 */
export function free(...arrays: Uint8Array[]): void {
  for (const { buffer, length } of arrays) {
    // A part of a buffer, such as Node's small Buffers are, shares it with others.
    if (length > 0 && length === buffer.byteLength) (buffer as ArrayBuffer).transfer(0);
  }
}
