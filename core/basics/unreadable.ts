import { skipWords, type SkipReason } from '../model/reasons/skips.ts';
import { UserError } from './errors.ts';

/** A file gives no picture, for a reason that the library can store. */
export class Unreadable extends UserError {
  readonly reason: SkipReason;

  constructor(reason: SkipReason, options?: ErrorOptions) {
    super(skipWords(reason), options);
    this.reason = reason;
  }
}

/** By the words of V8, of the decoders and of the system. Another day may have more to spare. */
export function isOutOfMemory(message: string): boolean {
  return /out of memory|memory limit|(insufficient|not enough) memory|alloc(ation)? (failed|error)|bad_alloc|(cannot|could not|unable to|failed to) (allocate|enlarge|grow)|\bOOM\b/i.test(
    message,
  );
}
