// All that a file says beside its pixels, in a form small enough to store and to compare.

/** Those that an XMP sidecar can hold for a photo, in standard fields. */
const PORTABLE_KINDS = [
  'capture-time',
  'time-zone',
  'place',
  'altitude',
  'place-name',
  'rating',
  'label',
  'title',
  'caption',
  'comment',
  'keywords',
  'people',
  'faces',
  'creator',
  'copyright',
  'identifier',
] as const;

const TAG_KINDS = [
  ...PORTABLE_KINDS,
  'camera',
  'lens',
  'exposure',
  'maker-notes',
  'camera-settings',
  'develop-settings',
  'edit-history',
  'panorama',
  'other-tags',
  'unknown-data',
  'appended-data',
] as const;

export type PortableKind = (typeof PORTABLE_KINDS)[number];
export type TagKind = (typeof TAG_KINDS)[number];

/** For each kind, a short digest of each of its tags, with spaces between. A place is its `latitude,longitude`. */
export type TagDigests = Partial<Record<TagKind, string>>;

/** About ten metres: programs round coordinates when they write them. */
const SAME_PLACE_DEGREES = 1e-4;

export function isPortable(kind: string): kind is PortableKind {
  return (PORTABLE_KINDS as readonly string[]).includes(kind);
}

/** The kinds of which `going` has a tag that none of `staying` has. */
export function lostKinds(going: TagDigests = {}, staying: (TagDigests | undefined)[]): TagKind[] {
  const isLost = (kind: TagKind): boolean => {
    if (!going[kind]) return false;
    const held = new Set(staying.flatMap((digests) => digests?.[kind]?.split(' ') ?? []));
    const isHeld = (digest: string): boolean =>
      held.has(digest) || (kind === 'place' && [...held].some((place) => isSamePlace(place, digest)));
    const digests = going[kind].split(' ');
    // A maker note has two digests, of its bytes and of its values, since programs keep one or the other.
    return kind === 'maker-notes' ? !digests.some(isHeld) : !digests.every(isHeld);
  };
  // As ExifTool copies a maker note, it repeats the camera's settings from there as standard tags.
  const hasSettings = going['maker-notes'] && !isLost('maker-notes');
  return TAG_KINDS.filter((kind) => isLost(kind) && !(kind === 'camera-settings' && hasSettings));
}

/** A file that has all of another's tags, and more, counts higher. */
export function tagCount(digests: TagDigests = {}): number {
  return Object.values(digests).reduce((count, joined) => count + joined.split(' ').length, 0);
}

function isSamePlace(first: string, second: string): boolean {
  const [a, b] = [first, second].map((place) => place.split(',').map(Number));
  return Math.hypot(a[0] - b[0], a[1] - b[1]) < SAME_PLACE_DEGREES;
}
