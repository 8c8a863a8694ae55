// Emptying is the one step that Twinlens can't take back, so it checks everything once more.
import fs from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { isLitterName } from '../coverage/litter.ts';
import { checkWritable, exists, look } from '../disk/lookup.ts';
import { onDisk } from '../disk/paths.ts';
import { causeOf } from '../disk/reading.ts';
import { refusalOf, Refused } from '../disk/refusals.ts';
import { hasTrash } from '../disk/trash.ts';
import { readCompanion } from '../folders/companions.ts';
import type { Emptied } from '../model/removal.ts';
import type { JournalEntry } from '../store/journal.ts';
import { tidyBins, wholeParts } from './bins.ts';
import type { Context } from './context.ts';
import { Inspector, type Expected } from './inspector.ts';
import { fateOf, settle } from './recovery.ts';

export async function empty(context: Context, cleanupIds: number[], permanently: boolean): Promise<Emptied> {
  const result: Emptied = { emptied: [], bytes: 0, refused: [], lost: [], withoutTrash: [] };
  const inspector = new Inspector(context.journal.bins(), 'thorough');
  const emptying = new Emptying(context, inspector, permanently, result);
  for (const id of cleanupIds) {
    for (const entries of Map.groupBy(context.journal.ofCleanup(id), ({ bin }) => bin).values()) {
      inspector.forgetDirectories();
      await emptying.emptyBin(entries);
    }
  }
  context.sidecars.forgetFinal();
  return result;
}

class Emptying {
  readonly #context: Context;
  readonly #inspector: Inspector;
  readonly #permanently: boolean;
  readonly #result: Emptied;

  constructor(context: Context, inspector: Inspector, permanently: boolean, result: Emptied) {
    this.#context = context;
    this.#inspector = inspector;
    this.#permanently = permanently;
    this.#result = result;
  }

  async emptyBin(entries: JournalEntry[]): Promise<void> {
    const { journal } = this.#context;
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    const held = entries.filter(({ state }) => state === 'removed');
    const cleared: JournalEntry[] = [];
    const checked: [going: JournalEntry[], stayer: Expected][] = [];
    for (const [id, family] of Map.groupBy(held, (entry) => entry.photoEntryId ?? entry.id)) {
      try {
        const present = await this.#stillHeld(family);
        if (present.length === 0) continue;
        await checkWritable(present[0].bin);
        checked.push([present, await this.#check(byId.get(id) ?? family[0], present)]);
      } catch (error) {
        this.#refuse(family[0], error);
      }
    }
    // Reading a large bin takes a while, and looking at each stayer again takes next to none.
    for (const [family, stayer] of checked) {
      await this.#inspector.stillStays(stayer).then(
        () => cleared.push(...family),
        (error) => this.#refuse(family[0], error),
      );
    }

    journal.announce(cleared, 'emptying');
    for (const [path, inside] of await wholeParts(cleared)) await this.#discard(path, inside);
    await settle(this.#context, cleared);
    await tidyBins(held);
    for (const entry of cleared.filter(({ state }) => state === 'emptied')) {
      this.#result.bytes += entry.bytes;
      if (entry.photo) this.#result.emptied.push(entry.path);
    }
  }

  /** Closes the records of files that the user has taken out of the bin. */
  async #stillHeld(family: JournalEntry[]): Promise<JournalEntry[]> {
    const gone = new Map<JournalEntry, 'restored' | 'lost'>();
    for (const entry of family) if (!(await look(entry.heldAt))) gone.set(entry, await fateOf(this.#context, entry));
    this.#context.journal.record(gone);
    for (const { photo, state, path } of gone.keys()) if (photo && state === 'lost') this.#result.lost.push(path);
    return family.filter((entry) => !gone.has(entry));
  }

  /** Returns the file that stays for a photo, of which `going` is what is left in the bin. */
  async #check(photo: JournalEntry, going: JournalEntry[]): Promise<Expected> {
    if (this.#context.folders.isProtected(photo.path)) throw new Refused({ code: 'now-protected' });
    const held = [];
    for (const { heldAt: path, hash } of going) {
      held.push({ path, stats: await this.#inspector.intact({ path, hash }, { file: path }) });
    }
    if (!photo.photo && isLitterName(basename(photo.path))) return { path: photo.heldAt, hash: photo.hash };
    if (!photo.photo || photo.state === 'restored') {
      // Companions that could not follow their photo back may hold the only copy of its edits.
      for (const [index, entry] of going.entries()) await this.#inspector.staysFor(held[index], entry);
      return going[0];
    }

    const companions = going
      .filter((entry) => entry !== photo)
      .map(({ heldAt }) => ({ ...readCompanion(dirname(heldAt), basename(heldAt)), path: heldAt }))
      .filter(({ isPortable }) => !(isPortable && photo.photo?.merged));
    const failures: unknown[] = [];
    for (const file of this.#stayersOf(photo, new Set())) {
      const stayer = { ...file, tags: this.#context.mergeable.tagsOf(file) };
      try {
        await this.#inspector.staysFor(held[0], stayer);
        if (!photo.photo.chosen) this.#inspector.addsNoAttribute(held[0].path, stayer);
        if (!photo.photo.chosen) await this.#inspector.addNothing(companions, stayer);
        await this.#inspector.holdsTags(stayer, photo.photo.inSidecars);
        return stayer;
      } catch (error) {
        failures.push(error);
      }
    }
    throw failures[0];
  }

  /** The file that stayed, under any name; then, if a later clean-up removed that too, what stayed for it. */
  *#stayersOf({ id, photo }: JournalEntry, seen: Set<number>): Generator<Expected> {
    if (!photo || seen.has(id)) return;
    seen.add(id);
    const { journal, marked } = this.#context;
    yield photo.stayer;
    yield* marked.withHash(photo.stayer.hash);
    for (const later of journal.removedAfter(id, photo.stayer.hash)) yield* this.#stayersOf(later, seen);
  }

  async #discard(path: string, entries: JournalEntry[]): Promise<void> {
    const failure = await this.#sendToTrash(path);
    const isWithoutTrash = (await exists(path)) && !(await hasTrash(path));
    for (const entry of entries) {
      // A photo speaks for the companions that are with it.
      const isListed = entry.photo || entries.length === 1;
      try {
        if (!(await look(entry.heldAt))) continue;
        if (isWithoutTrash && this.#permanently) await fs.unlink(onDisk(entry.heldAt));
        else if (isWithoutTrash && isListed) this.#result.withoutTrash.push(entry.path);
        else if (isListed) throw failure;
      } catch (error) {
        this.#refuse(entry, error);
      }
    }
  }

  /** Gives what to say of any file that is still there afterwards. */
  async #sendToTrash(path: string): Promise<Refused> {
    try {
      // On a share or a memory card, Windows would delete for good (sindresorhus/trash#107).
      if (process.platform !== 'win32' || (await hasTrash(path))) await this.#context.trash(path);
      return new Refused({ code: 'trash-ignored' });
    } catch (error) {
      return new Refused({ code: 'trash-failed', cause: causeOf(error) });
    }
  }

  #refuse({ path }: JournalEntry, error: unknown): void {
    this.#result.refused.push(refusalOf(path, error, 'emptied'));
  }
}
