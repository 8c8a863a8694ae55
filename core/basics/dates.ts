/** As local ISO 8601. A file system can hold dates that its four-digit years can't. */
export function localDate(milliseconds: number): string {
  const date = new Date(Math.min(Math.max(milliseconds, Date.UTC(1000, 0)), Date.UTC(9999, 0)));
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
