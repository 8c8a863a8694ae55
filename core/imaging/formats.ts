// Tells a picture's format from its first bytes, and names the formats that are not read.
/* eslint-disable no-control-regex -- signatures are binary */
import type { Format } from '../model/picture.ts';

const PICTURE_NAME =
  /\.(jpe?g|jpe|jfif|mpo|png|apng|webp|gif|tiff?|avif|jxl|hei[cf]|hif|bmp|dib|ps[db]|dng|cr[23w]|nef|nrw|arw|sr[2f]|raf|or[fi]|rw2|rwl|pef|srw|mrw|x3f|3fr|fff|iiq|erf|kdc|dcr|mef|mos|gpr)$/i;

/** Over a file's first bytes, read as Latin-1. The first that matches wins. */
const SIGNATURES: [RegExp, Format][] = [
  [/^\xff\xd8\xff/, 'jpeg'],
  [/^\x89PNG\r\n/, 'png'],
  [/^RIFF.{4}WEBP/s, 'webp'],
  [/^GIF8[79]a/, 'gif'],
  [/^(\xff\x0a|\0\0\0\x0cJXL )/, 'jxl'],
  [/^(FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0|II\*\0.{4}(CR|IIII)|.{4}ftypcrx |II.{4}HEAPCCDR|\0MRM|FOVb)/s, 'raw'],
  [/^(II[*+]\0|MM\0[*+])/, 'tiff'],
  [/^.{4}ftyp(.{4}){0,10}avi[fs]/s, 'avif'],
  [/^.{4}ftyp(.{4}){0,10}(hei[cxms]|hev[cx]|mif1|msf1)/s, 'heic'],
  [/^BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0/s, 'bmp'],
  [/^8BPS\0[\x01\x02]/, 'psd'],
];

/** Each is known by its signature or by its extension. An extension that other files have too is left out. */
const UNSUPPORTED: [name: string, extensions: string, signature?: RegExp][] = [
  ['JPEG 2000', 'jp2 j2k j2c jpc jpf jpx jpm jph', /^(\0\0\0\x0cjP {2}|\xff\x4f\xff\x51)/],
  ['JPEG XR', 'jxr wdp hdp', /^II\xbc[\0\x01]/],
  ['TGA', 'tga targa'],
  ['OpenEXR', 'exr', /^v\/1\x01/],
  ['Radiance HDR', 'rgbe', /^#\?(RADIANCE|RGBE)/],
  ['Netpbm', 'pbm pgm ppm pnm pam pfm'],
  ['PCX', 'pcx dcx'],
  ['Icon', 'ico icns'],
  ['DDS', 'dds', /^DDS \x7c\0/],
  ['QOI', 'qoi', /^qoif/],
  ['BPG', 'bpg', /^BPG\xfb/],
  ['FLIF', 'flif'],
  ['MNG', 'mng jng', /^[\x8a\x8b][MJ]NG\r\n/],
  ['DPX or Cineon', 'dpx', /^(SDPX|XPDS|\x80\x2a\x5f\xd7)/],
  ['FITS', 'fits', /^SIMPLE {2}= {20}T/],
  ['DICOM', 'dcm', /^.{128}DICM/s],
  ['PICT', 'pict pct'],
  ['Photo CD', 'pcd'],
  ['FlashPix', 'fpx'],
  ['SGI', 'sgi', /^\x01\xda[\0\x01][\x01\x02]\0/],
  ['Sun raster', '', /^\x59\xa6\x6a\x95/],
  ['Amiga IFF', 'lbm ilbm', /^FORM.{4}(ILBM|PBM )/s],
  ['X bitmap', 'xbm xpm xwd'],
  ['Wireless bitmap', 'wbmp'],
  ['GIMP', 'xcf', /^gimp xcf /],
  ['Krita or OpenRaster', 'kra ora'],
  ['Affinity Photo', 'afphoto'],
  ['Pixelmator', 'pxm pxd'],
  ['Paint.NET', 'pdn', /^PDN3/],
  ['PaintShop Pro', 'pspimage', /^Paint Shop Pro Image/],
  ['Lytro', 'lfp lfr', /^\x89LFP/],
  ['SVG', 'svg svgz'],
  ['EPS', 'eps'],
  ['Windows metafile', 'wmf emf'],
];
const UNSUPPORTED_BY_EXTENSION = new Map(
  UNSUPPORTED.flatMap(([name, extensions]) => extensions.split(' ').map((extension) => [`.${extension}`, name])),
);

export function looksLikePicture(name: string): boolean {
  return PICTURE_NAME.test(name);
}

/** Names the format from a file's first 64 bytes. Most RAW files are TIFFs until more of them is read. */
export function sniff(head: Uint8Array): Format | undefined {
  const text = String.fromCharCode(...head.subarray(0, 64));
  return SIGNATURES.find(([signature]) => signature.test(text))?.[1];
}

/** The name of a picture format that is not read, from a file's first 132 bytes or from its name. */
export function unsupportedFormat(head: Uint8Array, fileName = ''): string | undefined {
  const text = String.fromCharCode(...head.subarray(0, 132));
  const [extension = ''] = /\.\w+$/.exec(fileName.toLowerCase()) ?? [];
  return UNSUPPORTED.find(([, , signature]) => signature?.test(text))?.[0] ?? UNSUPPORTED_BY_EXTENSION.get(extension);
}
