// The system's own functions, for what Node has no call.
import { createRequire } from 'node:module';
import type Koffi from 'koffi';

/** Loaded when first needed, which most commands never do. */
export function koffi(): typeof Koffi {
  return createRequire(import.meta.url)('koffi');
}

/** A function of a system library by its C prototype. `null` is the C library. */
export function native<Result = number>(library: string | null, prototype: string): (...args: unknown[]) => Result {
  let call: ((...args: unknown[]) => Result) | undefined;
  return (...args) => (call ??= koffi().load(library).func(prototype))(...args);
}
