// Extended attributes, where the Finder and Linux's file managers keep tags, ratings and comments.
// Explorer keeps those inside the file, so on Windows a file has none.
import { hash } from 'node:crypto';
import { constants } from 'node:os';
import { getSystemErrorName } from 'node:util';
import { koffi, native } from './native.ts';
import { onDisk } from './paths.ts';

// macOS's signatures. Linux's functions take fewer arguments, and never see the zeros at the end.
const list = native(null, 'intptr_t listxattr(void *path, void *names, size_t size, int options)');
const VALUE = '(void *path, void *name, void *value, size_t size, uint32_t position, int options)';
const get = native(null, `intptr_t getxattr${VALUE}`);
const set = native(null, `int setxattr${VALUE}`);

/** What systems, browsers and syncing programs note on a file for themselves. */
const BOOKKEEPING = [
  /^(security|system|trusted|btrfs|bcachefs\w*)\./,
  /com\.apple\.(quarantine|provenance|macl|rootless|decmpfs|lastuseddate|TextEncoding|cscachefs|diskimages)/,
  /com\.apple\.(assetsd|cpl|fileprovider|fileutil|clouddocs|ubd|icloud|genstore|progress|system|LaunchServices)\b/,
  /com\.apple\.metadata.(kMDItemWhereFroms|kMDItemDownloadedDate|kMDItem\w*ScreenCapture|kMDLabel_|_kTimeMachine)/,
  /com\.(dropbox|google\.drivefs|microsoft\.OneDrive)\b/,
  /^user\.(xdg\.(origin|referrer)\.|mime_type$|charset$|DOSATTRIB$|SAMBA_|DosStream\.Zone\.Identifier|Zone\.Identifier)/,
  /^user\.(rsync\.|shatag\.|checksum\.|syncthing\.|nextcloud\.|overlay\.|fuseoverlayfs\.|containers\.|crtime)/,
];

/** Of the Finder's 32 bytes on a file only the colour label is the user's. */
const FINDER_INFO = { name: /com\.apple\.FinderInfo$/, labelAt: 9, labelBits: 0x0e };
/** The Finder leaves a binary property list of an empty array, or string, when the last tag or a comment is deleted. */
const EMPTY_LIST = /^bplist00[\xa0\x50]/;

/** A digest of each attribute that the user may have given a file. A failure to read them equals no other file's. */
export function readAttributes(path: string): string[] {
  try {
    return [...attributesOf(path)].flatMap(([name, value]) => digestOf(name, value) ?? []).sort();
  } catch (error) {
    // Without a number, the fault is the installation's and not the file's.
    if (!(error as NodeJS.ErrnoException).errno) throw error;
    return [digest(path)];
  }
}

/** Throws the system's error when the target's drive can't keep them. */
export function copyAttributes(from: string, to: string): void {
  for (const [name, value] of attributesOf(from)) {
    if (!digestOf(name, value)) continue;
    checked(set(terminated(onDisk(to)), terminated(Buffer.from(name, 'latin1')), value, value.length, 0, 0));
  }
}

/** Names are bytes, which Latin-1 keeps. */
function* attributesOf(path: string): Generator<[name: string, value: Buffer]> {
  if (process.platform === 'win32') return;
  const file = terminated(onDisk(path));
  const isUnsupported = (): boolean => [constants.errno.ENOTSUP, constants.errno.ENOSYS].includes(koffi().errno());
  const length = list(file, null, 0, 0);
  if (length === 0 || (length < 0 && isUnsupported())) return;
  const names = filled(length, (buffer, size) => list(file, buffer, size, 0));
  for (const name of names.toString('latin1').split('\0')) {
    if (name === '' || BOOKKEEPING.some((pattern) => pattern.test(name))) continue;
    const key = terminated(Buffer.from(name, 'latin1'));
    yield [name, filled(get(file, key, null, 0, 0, 0), (buffer, size) => get(file, key, buffer, size, 0, 0))];
  }
}

/** Undefined for one that says nothing. */
function digestOf(name: string, value: Buffer): string | undefined {
  const isFinderInfo = FINDER_INFO.name.test(name);
  const label = value[FINDER_INFO.labelAt] & FINDER_INFO.labelBits;
  const text = isFinderInfo ? String(label) : value.toString('latin1');
  return (isFinderInfo && !label) || EMPTY_LIST.test(text) ? undefined : digest(`${name}\0${text}`);
}

function digest(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 22);
}

function terminated(text: string | Buffer): Buffer {
  return Buffer.concat([Buffer.from(text), Buffer.of(0)]);
}

function filled(length: number, fill: (buffer: Buffer, size: number) => number): Buffer {
  const buffer = Buffer.alloc(checked(length));
  return buffer.subarray(0, checked(fill(buffer, length)));
}

function checked(result: number): number {
  if (result >= 0) return result;
  const errno = -koffi().errno();
  throw Object.assign(new Error(getSystemErrorName(errno)), { errno, code: getSystemErrorName(errno) });
}
