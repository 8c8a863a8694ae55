// What each tag means to the user, and which tags say the same thing in EXIF, IPTC, XMP and PNG.
import type { PortableKind, TagKind } from '../../model/tags.ts';

export interface Field {
  kind: PortableKind;
  /** How XMP holds it. A `Bag` or a `Seq` holds several values, and the others one. */
  form: 'text' | 'Alt' | 'Bag' | 'Seq' | 'structure' | 'date' | 'place' | 'altitude';
  /** The other tags that say it. */
  also?: string[];
}

/** The XMP properties that can be carried from one photo to another's sidecar. */
export const FIELDS: Record<string, Field | undefined> = {
  'exif:DateTimeOriginal': { kind: 'capture-time', form: 'date' },
  'xmp:CreateDate': { kind: 'capture-time', form: 'date' },
  'exif:GPSLatitude': { kind: 'place', form: 'place' },
  'exif:GPSAltitude': { kind: 'altitude', form: 'altitude' },
  'Iptc4xmpCore:Location': { kind: 'place-name', form: 'text', also: ['iptc.92'] },
  'photoshop:City': { kind: 'place-name', form: 'text', also: ['iptc.90'] },
  'photoshop:State': { kind: 'place-name', form: 'text', also: ['iptc.95'] },
  'photoshop:Country': { kind: 'place-name', form: 'text', also: ['iptc.101'] },
  'Iptc4xmpCore:CountryCode': { kind: 'place-name', form: 'text', also: ['iptc.100'] },
  'xmp:Rating': { kind: 'rating', form: 'text', also: ['exif.Rating'] },
  'xmp:Label': { kind: 'label', form: 'text' },
  'digiKam:ColorLabel': { kind: 'label', form: 'text' },
  'digiKam:PickLabel': { kind: 'label', form: 'text' },
  'darktable:colorlabels': { kind: 'label', form: 'Seq' },
  'dc:title': { kind: 'title', form: 'Alt', also: ['iptc.5', 'exif.XPTitle', 'png.Title'] },
  'photoshop:Headline': { kind: 'title', form: 'text', also: ['iptc.105'] },
  'dc:description': {
    kind: 'caption',
    form: 'Alt',
    also: ['iptc.120', 'exif.ImageDescription', 'tiff:ImageDescription', 'exif.XPSubject', 'png.Description'],
  },
  'exif:UserComment': { kind: 'comment', form: 'Alt', also: ['exif.XPComment', 'exif.UserComment', 'comment'] },
  'dc:subject': { kind: 'keywords', form: 'Bag', also: ['iptc.25', 'exif.XPKeywords'] },
  'lr:hierarchicalSubject': { kind: 'keywords', form: 'Bag' },
  'digiKam:TagsList': { kind: 'keywords', form: 'Seq' },
  'MicrosoftPhoto:LastKeywordXMP': { kind: 'keywords', form: 'Bag', also: ['MicrosoftPhoto:LastKeywordIPTC'] },
  'Iptc4xmpExt:PersonInImage': { kind: 'people', form: 'Bag' },
  'mwg-rs:Regions': { kind: 'faces', form: 'structure' },
  'MP:RegionInfo': { kind: 'faces', form: 'structure' },
  'dc:creator': {
    kind: 'creator',
    form: 'Seq',
    also: ['iptc.80', 'exif.Artist', 'tiff:Artist', 'exif.XPAuthor', 'png.Author'],
  },
  'dc:rights': {
    kind: 'copyright',
    form: 'Alt',
    also: ['iptc.116', 'exif.Copyright', 'tiff:Copyright', 'png.Copyright'],
  },
  'exif:ImageUniqueID': { kind: 'identifier', form: 'text', also: ['exif.ImageUniqueID'] },
};

/** The name that a tag goes by, where several say the same. Of several tags with one name, the earliest here counts. */
export const SYNONYMS = new Map<string, string>([
  ...Object.entries(FIELDS).flatMap(([name, field]) =>
    [name, ...(field?.also ?? [])].map((other): [string, string] => [other, name]),
  ),
  ...[
    ['exif.Make', 'tiff:Make'],
    ['exif.Model', 'tiff:Model'],
    ['exif.LensModel', 'exifEX:LensModel', 'aux:Lens'],
    ['exif.Software', 'xmp:CreatorTool', 'tiff:Software', 'png.Software', 'iptc.65'],
  ].flatMap((names) => names.map((other): [string, string] => [other, names[0]])),
]);

/** The short list of tags that don't count: they say how, when and by what the file was written. See also exif.ts. */
const ENCODING = [
  /^exif[.:](Orientation|Software|Pixel[XY]Dimension|GPSVersion(ID)?)$/,
  /^exif:(ColorSpace|ExifVersion|FlashpixVersion|ComponentsConfiguration|CompressedBitsPerPixel|NativeDigest)$/,
  /^(exif:FocalPlane|exifEX:InteroperabilityIndex)/,
  /^tiff:/,
  /^xmp:(ModifyDate|MetadataDate|Thumbnails)$/,
  /^xmpMM:(InstanceID|DocumentID|OriginalDocumentID|DerivedFrom)$/,
  /^(dc:format|xmpNote:HasExtendedXMP|photoshop:(ColorMode|ICCProfile|LegacyIPTCDigest)|iptc\.70)$/,
  /^GIMP:(API|Platform|TimeStamp|Version)$/i,
  // ImageMagick's notes on the file that it read.
  /^png\.(date|jpeg|png|icc|tiff|signature)(:|$)/,
];

const KINDS: [RegExp, TagKind][] = [
  [/^exif\.(Make|Model)$/, 'camera'],
  [/^exif\.LensModel$/, 'lens'],
  [/^exif\.(Exposure|FNumber|FocalLength|ShutterSpeed|(Max)?Aperture)/, 'exposure'],
  [/^exif\.(ISO|Contrast|Saturation|Sharpness|ImageNumber|(Lens)?SerialNumber)$/, 'camera-settings'],
  [/^aux:|:(sequenceNumber|FlashModel)$/, 'camera-settings'],
  [/^exif\.MakerNote$/, 'maker-notes'],
  [/^(crs|darktable):/, 'develop-settings'],
  [/^(xmpMM|photoshop):History$/, 'edit-history'],
  [/^GPano:/, 'panorama'],
  [/^unknown$/, 'unknown-data'],
  [/^appended$/, 'appended-data'],
];

/** Undefined for a tag that doesn't count. */
export function kindOf(name: string): TagKind | undefined {
  if (ENCODING.some((pattern) => pattern.test(name))) return undefined;
  return FIELDS[name]?.kind ?? KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? 'other-tags';
}
