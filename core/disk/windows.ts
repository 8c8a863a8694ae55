// What only Windows itself can say of a file or a drive. The constants are those of its API.
import { toNamespacedPath } from 'node:path';
import { native } from './native.ts';

const kernel = <Result = number>(prototype: string): ReturnType<typeof native<Result>> =>
  native<Result>('kernel32.dll', prototype);

const getFileAttributes = kernel('uint32_t GetFileAttributesW(str16 path)');
const setFileAttributes = kernel('int SetFileAttributesW(str16 path, uint32_t attributes)');
const getVolumePath = kernel('int GetVolumePathNameW(str16 path, void *root, uint32_t length)');
const getVolumeName = kernel('int GetVolumeNameForVolumeMountPointW(str16 root, void *name, uint32_t length)');
const getDriveType = kernel('uint32_t GetDriveTypeW(str16 root)');
const createFile = kernel(
  'intptr_t CreateFileW(str16 path, uint32_t access, uint32_t share, void *, uint32_t disposition, uint32_t, void *)',
);
const controlDevice = kernel(
  'int DeviceIoControl(intptr_t, uint32_t code, void *input, uint32_t, void *output, uint32_t, void *written, void *)',
);
const closeHandle = kernel('int CloseHandle(intptr_t handle)');

const ATTRIBUTE = { hidden: 0x2, offline: 0x1000, recallOnOpen: 0x40000, recallOnRead: 0x400000, invalid: 0xffffffff };
const DRIVE_TYPES = ['unknown', 'unknown', 'removable', 'fixed', 'remote', 'removable', 'memory'] as const;
const [SHARE_READ_AND_WRITE, OPEN_EXISTING, INVALID_HANDLE] = [3, 3, -1];
/** IOCTL_STORAGE_QUERY_PROPERTY, whose query of all zeros asks for a STORAGE_DEVICE_DESCRIPTOR. */
const DESCRIPTOR = { code: 0x2d1400, queryBytes: 12, busAt: 28 };
/** IOCTL_STORAGE_GET_HOTPLUG_INFO. It tells a Thunderbolt drive from one inside the computer. */
const HOTPLUG = { code: 0x2d0c14, deviceAt: 6 };
const OUTSIDE_BUSES = { firewire: 4, usb: 7, sd: 12, mmc: 13, diskImage: 15 };
const ANSWER_BYTES = 1024;
const MAX_PATH_CHARACTERS = 32_768;

export interface Volume {
  /** Where it is mounted, with a final separator. */
  root: string;
  type: (typeof DRIVE_TYPES)[number];
  /** Its GUID in braces. Shares and virtual drives have none. */
  id?: string;
}

export function volumeOf(path: string): Volume | undefined {
  const root = textFrom(getVolumePath, path);
  if (!root) return undefined;
  return { root, type: DRIVE_TYPES[getDriveType(root)], id: textFrom(getVolumeName, root)?.match(/\{.+\}/)?.[0] };
}

/** Whether the user may want to eject a path's drive. Windows calls USB disks fixed, so their bus has to tell. */
export function isEjectable(path: string): boolean {
  const volume = volumeOf(path);
  if (volume?.type === 'remote' || volume?.root === volumeOf(process.env.SystemRoot ?? '')?.root) return false;
  if (volume?.type !== 'fixed' || !volume.id) return true;
  const bus = askVolume(volume.id, DESCRIPTOR.code, Buffer.alloc(DESCRIPTOR.queryBytes))?.readUInt32LE(
    DESCRIPTOR.busAt,
  );
  if (bus === undefined || Object.values(OUTSIDE_BUSES).includes(bus)) return true;
  return Boolean(askVolume(volume.id, HOTPLUG.code)?.[HOTPLUG.deviceAt]);
}

/** Whether reading the file would fetch it from elsewhere. One whose attributes can't be had counts as such. */
export function isRecalled(path: string): boolean {
  const { offline, recallOnOpen, recallOnRead } = ATTRIBUTE;
  return (getFileAttributes(toNamespacedPath(path)) & (offline | recallOnOpen | recallOnRead)) !== 0;
}

/** Where the drive allows it. */
export function hide(path: string): void {
  const attributes = getFileAttributes(toNamespacedPath(path));
  if (attributes !== ATTRIBUTE.invalid) setFileAttributes(toNamespacedPath(path), attributes | ATTRIBUTE.hidden);
}

function textFrom(call: typeof getVolumePath, path: string): string | undefined {
  const text = Buffer.alloc(2 * MAX_PATH_CHARACTERS);
  return call(path, text, MAX_PATH_CHARACTERS) ? text.toString('utf16le').split('\0', 1)[0] : undefined;
}

/** The volume is opened with no access to its data, which needs no privilege. */
function askVolume(id: string, code: number, query?: Buffer): Buffer | undefined {
  const handle = createFile(`\\\\?\\Volume${id}`, 0, SHARE_READ_AND_WRITE, null, OPEN_EXISTING, 0, null);
  if (handle === INVALID_HANDLE) return undefined;
  const [answer, written] = [Buffer.alloc(ANSWER_BYTES), new Uint32Array(1)];
  const answered = controlDevice(handle, code, query ?? null, query?.length ?? 0, answer, answer.length, written, null);
  closeHandle(handle);
  return answered ? answer : undefined;
}
