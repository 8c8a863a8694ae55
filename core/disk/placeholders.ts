// A cloud drive's stand-in has a size but takes no space, and reading it would download it.
import { closeSync, openSync, readSync } from 'node:fs';
import { native } from './native.ts';
import { onDisk } from './paths.ts';
import { isRecalled } from './windows.ts';

/** No picture or sidecar begins with so many zeros. */
const HEAD_BYTES = 4096;

const getAttributeList = native(null, 'int getattrlist(str path, void *request, void *answer, size_t, uint32_t)');
/** macOS's `attrlist` for ATTR_CMN_FLAGS: its count of five bitmaps, and then those. */
const FLAGS_REQUEST = Uint32Array.of(5, 0x40000, 0, 0, 0, 0);
const SF_DATALESS = 0x40000000;

/**
 * Of a file that takes no space. That alone proves nothing: deduplicated volumes and some shares say it of every file.
 * Windows and macOS flag their stand-ins, and other programs' are holes, which read as zeros.
 */
export function lacksItsData(path: string): boolean {
  if (process.platform === 'win32' && isRecalled(path)) return true;
  if (process.platform === 'darwin' && isDataless(path)) return true;
  try {
    return head(path).every((byte) => byte === 0);
  } catch {
    // Whoever reads it next reports why that fails.
    return false;
  }
}

/** One whose flags can't be had counts as such. */
function isDataless(path: string): boolean {
  // The answer's length, and then the flags.
  const answer = new Uint32Array(2);
  return getAttributeList(path, FLAGS_REQUEST, answer, answer.byteLength, 0) !== 0 || (answer[1] & SF_DATALESS) !== 0;
}

function head(path: string): Buffer {
  const bytes = Buffer.alloc(HEAD_BYTES);
  const file = openSync(onDisk(path), 'r');
  try {
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}
