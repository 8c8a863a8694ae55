// Emptying is the one step that Twinlens can't take back, so it checks everything once more.
import fs from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { look } from '../disk/lookup.ts';
import { onDisk } from '../disk/paths.ts';
import { refusalOf, Refused } from '../disk/refusals.ts';
import { readCompanion } from '../folders/companions.ts';
import type { Emptied } from '../model/removal.ts';
import type { JournalEntry } from '../store/journal.ts';
import { isOnPresentDrive, tidyBins, wholeParts } from './bins.ts';
import type { Context } from './context.ts';
import { Inspector, type Expected } from './inspector.ts';
import { settle } from './recovery.ts';

export async function empty(context: Context, cleanupIds: number[], permanently: boolean): Promise<Emptied> {
  const result: Emptied = { emptied: [], bytes: 0, refused: [], withoutTrash: [] };
  const inspector = new Inspector(
    context.journal.bins().map(({ bin }) => bin),
    'thorough',
  );
  const emptying = new Emptying(context, inspector, permanently, result);
  for (const id of cleanupIds) {
    for (const entries of Map.groupBy(context.journal.ofCleanup(id), ({ bin }) => bin).values()) {
      inspector.forgetDirectories();
      await emptying.emptyBin(entries);
    }
  }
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
        if (present.length > 0) checked.push([present, await this.#check(byId.get(id) ?? family[0], present)]);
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
    await settle(journal, cleared);
    await tidyBins(held);
    for (const entry of cleared.filter(({ state }) => state === 'emptied')) {
      this.#result.bytes += entry.bytes;
      if (entry.photo) this.#result.emptied.push(entry.path);
    }
  }

  /** Closes the records of files that the user has taken out of the bin. */
  async #stillHeld(family: JournalEntry[]): Promise<JournalEntry[]> {
    const gone = new Map<JournalEntry, 'emptied'>();
    for (const entry of family) if (!(await look(entry.heldAt))) gone.set(entry, 'emptied');
    if (gone.size === 0) return family;
    if (!(await isOnPresentDrive(family[0]))) throw new Refused({ code: 'drive-away', folder: family[0].bin });
    this.#context.journal.record(gone);
    return family.filter((entry) => !gone.has(entry));
  }

  /** Returns the file that stays for a photo, of which `going` is what is left in the bin. */
  async #check(photo: JournalEntry, going: JournalEntry[]): Promise<Expected> {
    if (this.#context.folders.isProtected(photo.path)) throw new Refused({ code: 'now-protected' });
    const held = [];
    for (const { heldAt: path, hash } of going) {
      held.push({ path, stats: await this.#inspector.intact({ path, hash }, { file: path }) });
    }
    if (!photo.photo || photo.state === 'restored') {
      // Companions that could not follow their photo back may hold the only copy of its edits.
      for (const [index, entry] of going.entries()) await this.#inspector.staysFor(held[index], entry);
      return going[0];
    }

    const companions = going
      .filter((entry) => entry !== photo)
      .map(({ heldAt }) => ({ ...readCompanion(dirname(heldAt), basename(heldAt)), path: heldAt }));
    const failures: unknown[] = [];
    for (const stayer of this.#stayersOf(photo, new Set())) {
      try {
        await this.#inspector.staysFor(held[0], stayer);
        if (!photo.photo.chosen) await this.#inspector.addNothing(companions, stayer);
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
    await this.#context.trash(path).catch(() => undefined);
    // A trash may also pass over a file without a word.
    for (const entry of entries) {
      try {
        if (!(await look(entry.heldAt))) continue;
        if (this.#permanently) await fs.unlink(onDisk(entry.heldAt));
        else if (entry.photo || entries.length === 1) this.#result.withoutTrash.push(entry.path);
      } catch (error) {
        this.#refuse(entry, error);
      }
    }
  }

  #refuse({ path }: JournalEntry, error: unknown): void {
    this.#result.refused.push(refusalOf(path, error, 'emptied'));
  }
}
