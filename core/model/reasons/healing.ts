/** What was done about a damaged library. */
export interface Healing {
  /** Where the damaged file is now. */
  setAside: string;
  /** Whether every record that a scan can't make again was saved. */
  isWhole: boolean;
}

export function healingWords({ setAside, isWhole }: Healing): string {
  const records = isWhole
    ? 'Your folders, protection, decisions and clean-ups were kept.'
    : 'Some of your folders, protection and decisions may be lost: check them before you remove anything.';
  return (
    `The library was damaged, and has been replaced. Your photos are not affected, and are read again. ${records} ` +
    `The damaged file is at ${setAside}, and can be deleted.`
  );
}
