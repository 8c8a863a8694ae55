import { UserError } from '../basics/errors.ts';
import { refusalWords, type Action, type RefusalReason } from '../model/reasons/refusals.ts';
import type { Refusal } from '../model/removal.ts';
import { hasCode } from './lookup.ts';
import { causeOf } from './reading.ts';

/** Says why one file is left alone. The command goes on with the others. */
export class Refused extends UserError {
  readonly reason: RefusalReason;

  constructor(reason: RefusalReason) {
    super(refusalWords(reason));
    this.reason = reason;
  }
}

/** What to report of a file for which an action failed, with a `Refused` or with any other error. */
export function refusalOf(path: string, error: unknown, action: Action): Refusal {
  const reason = reasonOf(error, action);
  return { path, ...reason, reason: refusalWords(reason) };
}

function reasonOf(error: unknown, action: Action): RefusalReason {
  if (error instanceof Refused) return error.reason;
  return hasCode(error, 'EROFS') ? { code: 'read-only' } : { code: 'failed', action, cause: causeOf(error) };
}
