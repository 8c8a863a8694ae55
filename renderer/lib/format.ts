import prettyBytes from 'pretty-bytes';
import { FORMAT_NAMES } from '../../core/model/picture.ts';
import type { Facts, Size } from '../../electron/contract.ts';

const NUMBER = new Intl.NumberFormat();
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'long' });
const MONTH = new Intl.DateTimeFormat(undefined, { month: 'long', year: 'numeric' });
const MINUTE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const SECOND = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

function dated(format: Intl.DateTimeFormat): (time: string | number) => string {
  return (time) => (Number.isNaN(new Date(time).getTime()) ? 'Unknown date' : format.format(new Date(time)));
}

export const day = dated(DAY);
export const minute = dated(MINUTE);
export const second = dated(SECOND);
export const month = (yearAndMonth: string): string => dated(MONTH)(`${yearAndMonth}-01T00:00`);

/** A date that is known only to its year, month or day, such as `1974-05`. */
export function period(date: string): string {
  const parts = date.split('-').length;
  return parts === 1 ? date : parts === 2 ? month(date) : day(`${date}T00:00`);
}

export const number = (value: number): string => NUMBER.format(value);
export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
export const bytes = (value: number): string => prettyBytes(value, { maximumFractionDigits: value < 1e6 ? 0 : 1 });
export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
/** XMP rates a rejected photo -1. */
export const rating = (stars: number): string => (stars < 0 ? 'Rejected' : count(stars, 'star'));
export const dimensions = ({ width, height }: Size): string => (width ? `${width} × ${height}` : 'Unknown size');

export function formatName({ format }: Facts): string {
  return FORMAT_NAMES[format];
}

/** A video's length: `0:07`, `1:02:03`. */
export function clock(seconds: number): string {
  const whole = Math.round(seconds);
  const parts = [whole / 3600, (whole / 60) % 60, whole % 60].map((part) => String(Math.floor(part)).padStart(2, '0'));
  return parts.join(':').replace(/^(00:)?0?/, '');
}

export function duration(seconds: number): string {
  if (seconds < 55) return `${Math.max(5, Math.ceil(seconds / 5) * 5)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A backslash is an ordinary character in a path that starts with a slash. */
const separatorIn = (path: string): string => (path.startsWith('/') ? '/' : '\\');
const lastSeparator = (path: string): number => path.lastIndexOf(separatorIn(path));

export const nameOf = (path: string): string => path.slice(lastSeparator(path) + 1) || path;
export const folderOf = (path: string): string => path.slice(0, Math.max(1, lastSeparator(path)));

/** A name for each folder. Those called the same gain the parent that tells them apart: `Photos (Backup)`. */
export function folderNames(paths: string[]): Map<string, string> {
  const parentsOf = (path: string): string[] => folderOf(path).split(separatorIn(path)).filter(Boolean).reverse();
  const labels = paths.map((path) => {
    const namesakes = paths.filter((other) => other !== path && nameOf(other) === nameOf(path)).map(parentsOf);
    if (namesakes.length === 0) return nameOf(path);
    const parents = parentsOf(path);
    const telling = parents.find((parent) => namesakes.every((others) => !others.includes(parent)));
    return `${nameOf(path)} (${telling ?? nameOf(folderOf(path))})`;
  });
  const isUnique = (label: string): boolean => labels.indexOf(label) === labels.lastIndexOf(label);
  return new Map(paths.map((path, index) => [path, isUnique(labels[index]) ? labels[index] : path]));
}

/** `Pictures › 2024 › Lisbon`, from the named folder that it lies in. */
export function trail(folder: string, names: Map<string, string>): string {
  const separator = separatorIn(folder);
  for (const [root, name] of names) {
    const inside = root.endsWith(separator) ? root : root + separator;
    if (!(folder + separator).startsWith(inside)) continue;
    return [name, ...folder.slice(inside.length).split(separator).filter(Boolean)].join(' › ');
  }
  return folder;
}
