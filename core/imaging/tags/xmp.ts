// Reads XMP (ISO 16684-1). RDF has many ways to write one value, and they all give the same tag here.
import type * as Xml from '@xmldom/xmldom';
import { createRequire } from 'node:module';
import { tidy, unknown, type Tag } from './tag.ts';

/** A property goes by these prefixes, whichever its file uses. */
export const NAMESPACES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  xml: 'http://www.w3.org/XML/1998/namespace',
  xmlns: 'http://www.w3.org/2000/xmlns/',
  dc: 'http://purl.org/dc/elements/1.1/',
  xmp: 'http://ns.adobe.com/xap/1.0/',
  xmpMM: 'http://ns.adobe.com/xap/1.0/mm/',
  xmpNote: 'http://ns.adobe.com/xmp/note/',
  tiff: 'http://ns.adobe.com/tiff/1.0/',
  exif: 'http://ns.adobe.com/exif/1.0/',
  exifEX: 'http://cipa.jp/exif/1.0/',
  aux: 'http://ns.adobe.com/exif/1.0/aux/',
  photoshop: 'http://ns.adobe.com/photoshop/1.0/',
  crs: 'http://ns.adobe.com/camera-raw-settings/1.0/',
  lr: 'http://ns.adobe.com/lightroom/1.0/',
  Iptc4xmpCore: 'http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/',
  Iptc4xmpExt: 'http://iptc.org/std/Iptc4xmpExt/2008-02-29/',
  'mwg-rs': 'http://www.metadataworkinggroup.com/schemas/regions/',
  MP: 'http://ns.microsoft.com/photo/1.2/',
  MicrosoftPhoto: 'http://ns.microsoft.com/photo/1.0/',
  digiKam: 'http://www.digikam.org/ns/1.0/',
  darktable: 'http://darktable.sf.net/',
  GPano: 'http://ns.google.com/photos/1.0/panorama/',
  GIMP: 'http://www.gimp.org/xmp/',
};

/** Some writers leave out a namespace's last slash. */
const PREFIXES = new Map(Object.entries(NAMESPACES).map(([prefix, uri]) => [uri.replace(/\/$/, ''), prefix]));
const ARRAYS = ['rdf:Bag', 'rdf:Seq', 'rdf:Alt'];
const SYNTAX = /^(rdf|xml|xmlns):|^:/;
/** A larger packet holds pictures as text, and is not worth parsing. */
const MAX_BYTES = 8e6;
const MAX_DEPTH = 50;

export type Property = Xml.Element | Xml.Attr;

/** Loaded when first needed: most photos have no XMP. */
export function xml(): typeof Xml {
  return createRequire(import.meta.url)('@xmldom/xmldom');
}

/** Undefined unless it is well-formed, and holds RDF. */
export function parseXmp(bytes: Buffer): { document: Xml.Document; root: Xml.Element } | undefined {
  if (bytes.length > MAX_BYTES) return undefined;
  const encoding = bytes[0] === 0xff || bytes[1] === 0 ? 'utf-16le' : bytes[0] === 0xfe || !bytes[0] ? 'utf-16be' : '';
  try {
    const text = new TextDecoder(encoding || 'utf-8', { fatal: true }).decode(bytes);
    const { DOMParser, onErrorStopParsing } = xml();
    const parser = new DOMParser({ onError: onErrorStopParsing, locator: false });
    const document = parser.parseFromString(text.replaceAll('\0', '').trim(), 'text/xml');
    const [root] = document.getElementsByTagNameNS(NAMESPACES.rdf, 'RDF');
    return root && { document, root };
  } catch {
    return undefined;
  }
}

export function nameOf({ namespaceURI, localName }: Property): string {
  const namespace = namespaceURI?.replace(/\/$/, '') ?? '';
  return `${PREFIXES.get(namespace) ?? namespace}:${localName}`;
}

/** The properties of the photo. */
export function propertiesIn(root: Xml.Element): Property[] {
  return childrenOf(root).flatMap(fieldsOf);
}

export function isElement(node: Xml.Node): node is Xml.Element {
  return node.nodeType === node.ELEMENT_NODE;
}

export function childrenOf(element: Xml.Element): Xml.Element[] {
  return [...element.childNodes].filter(isElement);
}

export function xmpTags(bytes: Buffer): Tag[] {
  const packet = parseXmp(bytes);
  return packet ? propertiesIn(packet.root).flatMap(tagsOf) : unknown(bytes);
}

/** A list gives a tag for each item. A translation gets a name of its own, such as `dc:title@fr`. */
export function tagsOf(property: Property): Tag[] {
  const name = nameOf(property);
  const array = arrayIn(property);
  if (!array) return [{ name, value: valueOf(property), element: isElement(property) ? property : undefined }];
  const items = childrenOf(array).map((item) => ({
    value: valueOf(item),
    language: item.getAttributeNS(NAMESPACES.xml, 'lang')?.toLowerCase(),
  }));
  if (nameOf(array) !== 'rdf:Alt') return items.map(({ value }) => ({ name, value }));
  const main = items.find(({ language }) => language === 'x-default') ?? items[0];
  return items.map(({ value, language }) => ({ name: value === main.value ? name : `${name}@${language}`, value }));
}

export function arrayIn(property: Property): Xml.Element | undefined {
  return isElement(property) ? childrenOf(property).find((child) => ARRAYS.includes(nameOf(child))) : undefined;
}

function fieldsOf(element: Xml.Element): Property[] {
  return [
    ...[...element.attributes].filter((attribute) => !SYNTAX.test(nameOf(attribute))),
    ...childrenOf(element).flatMap((child) => (nameOf(child) === 'rdf:Description' ? fieldsOf(child) : child)),
  ];
}

/** A structure's fields are sorted, and those that are empty are left out. */
function valueOf(property: Property, depth = 0): string {
  if (!isElement(property)) return tidy(property.value);
  if (depth > MAX_DEPTH) return String(property);
  const inner = (part: Property): string => respelled(valueOf(part, depth + 1));
  const array = arrayIn(property);
  const fields = fieldsOf(property);
  if (fields.length === 0)
    return tidy(property.getAttributeNS(NAMESPACES.rdf, 'resource') ?? property.textContent ?? '');
  const parts = array
    ? childrenOf(array).map((item) => ['', inner(item)])
    : fields.map((field) => [nameOf(field), inner(field)]).sort(([a], [b]) => (a < b ? -1 : 1));
  const filled = parts.filter(([, value]) => value);
  return filled.length ? `{${filled.map(([name, value]) => `${name} ${value.length} ${value}`).join(',')}}` : '';
}

/** `+0.80`, `0.8` and `4/5` are one number, and `True` is `true`. */
export function respelled(value: string): string {
  if (/^(true|false)$/i.test(value)) return value.toLowerCase();
  const [, numerator, denominator = 1] = /^([+-]?\d{1,10}(?:\.\d+)?)(?:\/([1-9]\d*))?$/.exec(value) ?? [];
  if (!numerator || /^\d+$/.test(value)) return value;
  return String(Number((Number(numerator) / Number(denominator)).toFixed(6)));
}
