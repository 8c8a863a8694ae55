// Carries the tags of a copy that goes into the sidecar of the file that stays. One merger serves one command.
import { basename, dirname } from 'node:path';
import { checkWritable } from '../disk/lookup.ts';
import { readPhoto } from '../disk/reading.ts';
import { Refused } from '../disk/refusals.ts';
import { isXmpName, sidecarTags } from '../folders/sidecar-tags.ts';
import { albumName, typedName } from '../grouping/names.ts';
import { digestsOf } from '../imaging/tags/digests.ts';
import { FIELDS } from '../imaging/tags/fields.ts';
import { mergeTags, portable, type Disagreement } from '../imaging/tags/merge.ts';
import { readTags } from '../imaging/tags/read.ts';
import type { Tag } from '../imaging/tags/tag.ts';
import { withTags } from '../imaging/tags/write-xmp.ts';
import { companionLosses } from '../model/companions.ts';
import type { Conflict, MergeOptions } from '../model/merge.ts';
import { isPortable, lostKinds, type PortableKind, type TagDigests, type TagKind } from '../model/tags.ts';
import type { KnownFile, MarkedFile } from '../store/marked-files.ts';
import type { MergeableFiles } from '../store/mergeable-files.ts';
import type { CompanionOnDisk, Inspector } from './inspector.ts';

export interface Merge {
  /** The sidecar. */
  path: string;
  /** Those that it gains. */
  fields: PortableKind[];
  /** Gives the sidecar with the copy's tags, from the sidecar as it is by then. It is empty if there need be none. */
  edit(previous: Buffer | null): Buffer;
}

/** How a file's tags outlive it. */
export interface Carriage {
  merge?: Merge;
  /** What the stayer's sidecars hold of them, and the stayer itself does not. */
  inSidecars?: TagDigests;
}

type Tagged = KnownFile & { tags: TagDigests };

export class Merger {
  readonly conflicts: Conflict[] = [];
  readonly #library: MergeableFiles;
  readonly #inspector: Inspector;
  readonly #options: MergeOptions;
  /** Each sidecar as the copies so far will leave it, with the fields that they brought. */
  readonly #planned = new Map<string, { content: Buffer; fields: Set<string> }>();

  constructor(library: MergeableFiles, inspector: Inspector, options: MergeOptions) {
    this.#library = library;
    this.#inspector = inspector;
    this.#options = options;
  }

  /** Refuses a file that has a tag, or a companion, which would be lost. */
  async carry(marked: MarkedFile, known: KnownFile, companions: CompanionOnDisk[]): Promise<Carriage> {
    const file = { ...marked, tags: this.#library.tagsOf(marked) };
    const stayer = { ...known, tags: this.#library.tagsOf(known) };
    const { merge, withNames } = this.#options;
    const lost = lostKinds(file.tags, [stayer.tags]);
    const staying = lost.length + companions.length > 0 ? await this.#inspector.companionsOf(stayer.path) : [];
    const hasMore = lost.length > 0 || companionLosses(companions, staying, stayer.dated, stayer.tags).length > 0;
    const isMerging = merge && hasMore;

    const only = (kinds: TagKind[], tags: TagDigests): TagDigests =>
      Object.fromEntries(kinds.flatMap((kind) => (tags[kind] ? [[kind, tags[kind]]] : [])));
    const needed = only(
      lost.filter((kind) => !(isMerging && isPortable(kind))),
      file.tags,
    );
    await this.#inspector.holdsTags(stayer, needed);
    await this.#inspector.addNothing(
      companions.filter((one) => !(isMerging && one.isPortable)),
      stayer,
    );

    const own = isMerging ? await tagsToCarry(file, stayer, companions) : [];
    const names = merge && withNames ? namesOf(file, stayer) : [];
    if (!isMerging && names.length === 0) return lost.length > 0 ? { inSidecars: needed } : {};
    const { held, ...planned } = await this.#plan(file, stayer, own, names);
    return { merge: planned, inSidecars: { ...needed, ...only(lostKinds(digestsOf(own), [stayer.tags]), held) } };
  }

  /** `held` is all that the stayer's sidecars will hold. */
  async #plan(file: MarkedFile, stayer: Tagged, own: Tag[], names: Tag[]): Promise<Merge & { held: TagDigests }> {
    const sidecars = (await this.#inspector.companionsOf(stayer.path)).filter(({ name }) => isXmpName(name));
    const usual = `${basename(stayer.path)}.xmp`.toLowerCase();
    const present = sidecars.find(({ name }) => name.toLowerCase() === usual);
    const path = present?.path ?? `${stayer.path}.xmp`;
    const others = await Promise.all(sidecars.filter((sidecar) => sidecar !== present).map(tagsOfCompanion));
    const keepers = [...others.flat(), ...(await embeddedTags(stayer))];
    const planned = this.#planned.get(path);
    const before = planned?.content ?? (present ? await read(path) : null);
    const heldWith = (sidecar: Buffer | null): Tag[] => [...tagsOfXmp(sidecar), ...keepers];

    // A name is no reason for a conflict: it gives way to any title.
    const hasTitle = [...own, ...heldWith(before)].some(({ name }) => name === 'dc:title');
    const going = [...own, ...names.filter(({ name }) => name !== 'dc:title' || !hasTitle)];
    const settled = this.#settle(file, stayer, going, heldWith(before), planned?.fields);
    const changesTo = (sidecar: Buffer | null): Tag[] => {
      const { write, conflicts, uncarried } = mergeTags(going, heldWith(sidecar), settled);
      if (conflicts.length > 0) throw conflictOf(conflicts, stayer);
      if (uncarried.length === 0) return write;
      throw new Refused({ code: 'holds-more', losses: uncarried.map((code) => ({ code })), stayer: stayer.path });
    };
    const edit = (previous: Buffer | null): Buffer => {
      const write = changesTo(previous);
      if (write.length === 0) return previous ?? Buffer.alloc(0);
      const content = withTags(previous, write);
      // Reading it back shows that nothing was lost on the way.
      if (!content || changesTo(content).length > 0) throw new Refused({ code: 'bad-sidecar', file: path });
      return content;
    };

    const write = changesTo(before);
    if (write.length > 0) await checkWritable(dirname(path));
    const content = edit(before);
    const written = write.map(({ name }) => name);
    this.#planned.set(path, { content, fields: new Set([...(planned?.fields ?? []), ...written]) });
    const fields = [...new Set(written.flatMap((name) => FIELDS[name]?.kind ?? []))];
    return { path, fields, edit, held: digestsOf([...tagsOfXmp(content), ...others.flat()]) };
  }

  /** The value of each field in conflict. Among several copies that are preferred, the first wins. */
  #settle(
    file: MarkedFile,
    stayer: KnownFile,
    going: Tag[],
    held: Tag[],
    brought?: Set<string>,
  ): Record<string, string> {
    const { prefer, settled = [] } = this.#options;
    const answers = settled.filter(({ keeper }) => keeper === stayer.path);
    const values = Object.fromEntries(answers.map(({ field, value }) => [field, value]));
    const { conflicts } = mergeTags(going, held, values);
    if (conflicts.length > 0 && !prefer) {
      this.conflicts.push(...conflicts.map((conflict) => ({ path: file.path, keeper: stayer.path, ...conflict })));
      throw conflictOf(conflicts, stayer);
    }
    for (const { field, keeperValue, copyValues } of conflicts) {
      const isCopys = prefer === 'copy' && !brought?.has(field);
      values[field] = isCopys ? copyValues[0] : (keeperValue ?? copyValues[0]);
    }
    return values;
  }
}

function conflictOf(conflicts: Disagreement[], stayer: KnownFile): Refused {
  const losses = [...new Set(conflicts.map(({ kind }) => kind))].map((code) => ({ code }));
  return new Refused({ code: 'conflict', losses, stayer: stayer.path });
}

/** Its sidecars' tags come first, since they are the later ones. */
async function tagsToCarry(file: Tagged, stayer: Tagged, companions: CompanionOnDisk[]): Promise<Tag[]> {
  const carried = companions.filter(({ isPortable }) => isPortable);
  const hasOwn = lostKinds(file.tags, [stayer.tags]).length > 0;
  const tags = [
    ...(await Promise.all(carried.map(tagsOfCompanion))).flat(),
    ...(hasOwn ? portable(await embeddedTags(file)) : []),
  ];
  const seconds = carried.find(({ holds }) => holds.date)?.holds.date;
  // Takeout's time is in Greenwich, and often only that of the upload.
  const date = new Date(1000 * Number(seconds)).toJSON()?.replace(/\.\d+Z$/, '+00:00');
  const isNeeded = date && !stayer.dated && !tags.some(({ name }) => FIELDS[name]?.kind === 'capture-time');
  // Some programs know people only as keywords.
  const people = tags.filter(({ name }) => FIELDS[name]?.kind === 'people');
  return [
    ...tags,
    ...people.map(({ value }) => ({ name: 'dc:subject', value })),
    ...(isNeeded ? [{ name: 'exif:DateTimeOriginal', value: date }] : []),
  ];
}

function namesOf(file: MarkedFile, stayer: KnownFile): Tag[] {
  const [title, album] = [typedName(file.path), dirname(file.path) !== file.folder && albumName(file.path)];
  const keepersFolders = dirname(stayer.path).normalize().split(/[\\/]/);
  return [
    ...(title && title !== typedName(stayer.path) ? [{ name: 'dc:title', value: title }] : []),
    ...(album && !keepersFolders.includes(album) ? [{ name: 'dc:subject', value: album }] : []),
  ];
}

async function embeddedTags({ path, tags }: Tagged): Promise<Tag[]> {
  if (Object.keys(tags).length === 0) return [];
  const { readAllTags } = await import('../imaging/decode.ts');
  return readAllTags(await readPhoto(path));
}

async function tagsOfCompanion({ name, path }: CompanionOnDisk): Promise<Tag[]> {
  return sidecarTags(name, await read(path))?.tags ?? [];
}

function tagsOfXmp(bytes: Buffer | null): Tag[] {
  return bytes ? readTags([{ kind: 'xmp', bytes }]) : [];
}

async function read(path: string): Promise<Buffer> {
  return Buffer.from(await readPhoto(path));
}
