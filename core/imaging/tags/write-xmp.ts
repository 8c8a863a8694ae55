// Writes tags into an XMP sidecar, and leaves all else in it as it is.
import type { Document, Element } from '@xmldom/xmldom';
import { FIELDS, type Field } from './fields.ts';
import type { Tag } from './tag.ts';
import { arrayIn, childrenOf, isElement, nameOf, NAMESPACES, parseXmp, propertiesIn, tagsOf, xml } from './xmp.ts';

const EMPTY = `<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Twinlens">
 <rdf:RDF xmlns:rdf="${NAMESPACES.rdf}">
 </rdf:RDF>
</x:xmpmeta>
`;

/** A list gains the values, and any other field takes its value. Undefined if `previous` is not XMP. */
export function withTags(previous: Buffer | null, tags: Tag[]): Buffer | undefined {
  const packet = parseXmp(previous?.length ? previous : Buffer.from(EMPTY));
  if (!packet) return undefined;
  const editor = new Editor(packet.document, packet.root);
  for (const [name, values] of Map.groupBy(tags, (tag) => tag.name)) editor.write(name, FIELDS[name] as Field, values);
  const text = new (xml().XMLSerializer)().serializeToString(packet.document);
  return Buffer.from(`${text.replace(/^(<\?xml [^>]*encoding=["'])[^"']*/, '$1UTF-8')}\n`);
}

class Editor {
  readonly #document: Document;
  readonly #root: Element;
  readonly #description: Element;

  constructor(document: Document, root: Element) {
    this.#document = document;
    this.#root = root;
    const [first] = childrenOf(root);
    this.#description = first ?? this.#append(root, 'rdf:Description');
    if (!first) this.#description.setAttributeNS(NAMESPACES.rdf, 'rdf:about', '');
  }

  write(name: string, { form }: Field, tags: Tag[]): void {
    const [{ value, element }] = tags;
    if (form === 'Bag' || form === 'Seq') this.#addItems(name, form, tags);
    else if (form === 'Alt') this.#setDefault(name, value);
    else if (form === 'place') this.#setPlace(value);
    else if (form === 'altitude') {
      this.#set(name, `${Math.round(10 * Math.abs(Number(value)))}/10`);
      this.#set('exif:GPSAltitudeRef', Number(value) < 0 ? '1' : '0');
    } else if (form === 'structure' && element) {
      this.#remove(name);
      this.#description.appendChild(this.#document.importNode(element, true));
    } else this.#set(name, value);
    // Some programs look for the date only here.
    if (name === 'exif:DateTimeOriginal') this.#set('photoshop:DateCreated', value);
  }

  #setPlace(place: string): void {
    const [latitude, longitude] = place.split(',').map(Number);
    const coordinate = (degrees: number, sides: string): string =>
      `${Math.trunc(Math.abs(degrees))},${((Math.abs(degrees) % 1) * 60).toFixed(7)}${sides[Number(degrees < 0)]}`;
    this.#set('exif:GPSVersionID', '2.2.0.0');
    this.#set('exif:GPSLatitude', coordinate(latitude, 'NS'));
    this.#set('exif:GPSLongitude', coordinate(longitude, 'EW'));
  }

  #addItems(name: string, form: string, tags: Tag[]): void {
    const present = this.#named(name).flatMap(tagsOf);
    const known = this.#named(name).flatMap((property) => arrayIn(property) ?? []);
    // A lone value that is not in a list moves into the new one.
    const [array = this.#append(this.#replace(name), `rdf:${form}`)] = known;
    const values = new Set([...present, ...tags].map(({ value }) => value));
    if (known.length > 0) for (const { value } of present) values.delete(value);
    for (const value of values) this.#append(array, 'rdf:li', value);
  }

  /** Its translations stay. */
  #setDefault(name: string, value: string): void {
    const [array = this.#append(this.#replace(name), 'rdf:Alt')] = this.#named(name).flatMap(
      (one) => arrayIn(one) ?? [],
    );
    for (const item of childrenOf(array)) {
      if ((item.getAttributeNS(NAMESPACES.xml, 'lang') || 'x-default') === 'x-default') array.removeChild(item);
    }
    const item = this.#append(array, 'rdf:li', value);
    item.setAttributeNS(NAMESPACES.xml, 'xml:lang', 'x-default');
    if (childrenOf(array).length > 1) array.insertBefore(item, childrenOf(array)[0]);
  }

  #set(name: string, value: string): void {
    this.#replace(name).textContent = value;
  }

  #replace(name: string): Element {
    this.#remove(name);
    return this.#append(this.#description, name);
  }

  #remove(name: string): void {
    for (const property of this.#named(name)) {
      if (isElement(property)) property.parentNode?.removeChild(property);
      else property.ownerElement?.removeAttributeNode(property);
    }
  }

  #named(name: string): ReturnType<typeof propertiesIn> {
    return propertiesIn(this.#root).filter((property) => nameOf(property) === name);
  }

  /** On a line of its own. The serialiser declares its namespace where that is needed. */
  #append(parent: Element, name: string, text?: string): Element {
    const element = this.#document.createElementNS(NAMESPACES[name.split(':')[0] as keyof typeof NAMESPACES], name);
    if (text) element.textContent = text;
    parent.appendChild(element);
    parent.insertBefore(this.#document.createTextNode('\n'), element);
    return element;
  }
}
