/** A failure whose message is written for the user and names the cause. Any other error is a bug. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
