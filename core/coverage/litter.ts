/** What systems write into any folder or drive that they are shown, and write again when it is missing. */
const LITTER = [
  /^\.(DS_Store|localized|Spotlight-V100|fseventsd|metadata_never_index|apdisk)$/,
  /^((eh)?thumbs(_vista)?\.db|desktop\.ini|System Volume Information)$/i,
  /^(\.directory|@eaDir|\.@__thumb)$/,
  // Twinlens's own: an unfinished copy, and the list of what Recently Removed holds.
  /^\.twinlens-(\w+\.partial|manifest\.jsonl)$/,
];

export function isLitterName(name: string): boolean {
  return LITTER.some((pattern) => pattern.test(name));
}
