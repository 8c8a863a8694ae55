import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** An address in a kernel's memory. */
export type Pointer = number;

const PAGE = 65_536;
/** Kernels keep their constants and small tables below this address. */
const HEAP_START = 4 * PAGE;
/** SIMD loops may read and write up to this many bytes past the end of a buffer. */
const SLACK = 64;

/** One compiled module of this folder, with a bump allocator over its memory. The caller owns every buffer. */
export class Kernel<Exports> {
  readonly call: Exports;
  private readonly memory: WebAssembly.Memory;
  private next = HEAP_START;

  /** `memory` is for a module that imports its memory, to share it between threads. */
  constructor(name: string, memory?: WebAssembly.Memory) {
    const code = readFileSync(createRequire(import.meta.url).resolve(`#kernels/${name}`));
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), memory && { env: { memory } });
    this.call = exports as Exports;
    this.memory = memory ?? (exports.memory as WebAssembly.Memory);
  }

  /** Views of this are void after the next `allocate`, which may grow the memory. */
  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  /** Reserves `bytes` of memory, which is not cleared. */
  allocate(bytes: number): Pointer {
    const pointer = this.next;
    this.next += Math.ceil(bytes / SLACK) * SLACK + SLACK;
    const missing = this.next - this.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE));
    return pointer;
  }

  /** Copies `data` in. */
  put(data: ArrayBufferView): Pointer {
    const pointer = this.allocate(data.byteLength);
    new Uint8Array(this.buffer).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), pointer);
    return pointer;
  }

  /** Copies `bytes` out. */
  take(pointer: Pointer, bytes: number): ArrayBuffer {
    return this.buffer.slice(pointer, pointer + bytes);
  }

  /** Runs `work`, then frees all that it allocated. */
  scoped<Result>(work: () => Result): Result {
    const mark = this.next;
    try {
      return work();
    } finally {
      this.next = mark;
    }
  }
}
