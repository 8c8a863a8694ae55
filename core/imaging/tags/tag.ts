import type { Element } from '@xmldom/xmldom';
import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';

/** One thing that a file says, spelled so that it stays the same whichever program wrote it. */
export interface Tag {
  /** `dc:title` for an XMP property, and else such as `exif.Model`, `iptc.25` or `png.Title`. */
  name: string;
  value: string;
  /** Of an XMP structure, which is carried as it stands. */
  element?: Element;
}

/** A part of a file that is not its picture. */
export interface Block {
  kind: 'exif' | 'xmp' | 'iptc' | 'photoshop' | 'comment' | 'text' | 'unknown' | 'appended';
  bytes: Buffer;
  /** Of a `text`. */
  name?: string;
}

/** 48 bits: a tag is compared with one other file's at a time. */
export function digestOf(data: string | Uint8Array): string {
  return hash('sha256', data, 'base64url').slice(0, 8);
}

/** What can't be understood counts by its bytes. */
export function unknown(bytes: Buffer): Tag[] {
  return isPadding(bytes) ? [] : [{ name: 'unknown', value: digestOf(bytes) }];
}

export function isPadding(bytes: Buffer): boolean {
  return bytes.every((byte) => byte === 0 || byte === 0xff || byte === 0x20 || byte === 0x0a || byte === 0x0d);
}

/** Few writers declare their text's encoding, and those that don't use UTF-8 use Windows' own. */
export function textOf(bytes: Buffer): string {
  return tidy(isUtf8(bytes) ? bytes.toString() : new TextDecoder('windows-1252').decode(bytes));
}

export function tidy(text: string): string {
  return text.replaceAll('\0', ' ').replace(/\r\n?/g, '\n').trim().normalize();
}
