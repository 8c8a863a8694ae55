// Carrying a copy's tags into the keeper's sidecar.
import type { Obstacle } from './reasons/obstacles.ts';
import { isPortable, type PortableKind } from './tags.ts';

export interface MergeOptions {
  /** Also removes the copies that stay only for their tags, after writing those to the keeper's sidecar. */
  merge?: boolean;
  /** With `merge`: a name that a person typed goes along as a title, and an album folder's name as a keyword. */
  withNames?: boolean;
  /** The user's answers to conflicts. */
  settled?: Settlement[];
  /** Whose value wins in the other conflicts. Without it, their copies stay. */
  prefer?: 'keeper' | 'copy';
}

export interface Settlement {
  /** The path of the file that stays. */
  keeper: string;
  /** An XMP property, such as `xmp:Rating`. */
  field: string;
  value: string;
}

/** A field that holds one value, for which a copy has another than its keeper, or several. */
export interface Conflict extends Omit<Settlement, 'value'> {
  /** The copy. */
  path: string;
  kind: PortableKind;
  /** The keeper's own, or one that another copy has just brought. */
  keeperValue?: string;
  copyValues: string[];
}

/** By the ids of the files that can go, those of the files that stay for them. */
export type Stayers = Record<'held' | 'mergeable', Map<number, number>>;

export interface Merged {
  /** The copy. */
  from: string;
  /** The sidecar. */
  to: string;
  fields: PortableKind[];
}

/** Whether a copy stays only for what the keeper's sidecar could hold. */
export function canBeMerged(kept: Obstacle | null): boolean {
  return kept?.code === 'holds-more' && kept.losses.every(({ code }) => isPortable(code) || code === 'sidecar-date');
}

/** Marked faces go by their names. */
export function conflictValueWords(kind: PortableKind, value: string): string {
  if (kind !== 'faces') return kind === 'capture-time' ? value.replace('T', ' ') : value;
  const names = [...value.matchAll(/:(?:PersonDisplay)?Name (\d+) /g)].map(({ 0: label, 1: length, index }) =>
    value.slice(index + label.length, index + label.length + Number(length)),
  );
  return names.join(', ') || 'faces without names';
}

export const LIGHTROOM_REMARK =
  'The tags go into an XMP sidecar beside the photo that stays, which ExifTool, digiKam and darktable read. ' +
  'Lightroom reads no sidecar for a JPEG.';
