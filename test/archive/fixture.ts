import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { scanned, type Files } from '../removal/fixture.ts';

/** A scanned archive, and a card beside it that is not in the library. */
export async function archiveAndCard(archived: Files, onCard: Files) {
  const box = await scanned(archived);
  const card = join(box.root, 'card');
  const put = (name: string, bytes: Files[string]) => {
    mkdirSync(dirname(join(card, name)), { recursive: true });
    writeFileSync(join(card, name), bytes);
    return join(card, name);
  };
  mkdirSync(card);
  for (const [name, bytes] of Object.entries(onCard)) put(name, bytes);
  const { archive } = box.library;

  /** Each file's status, by its name in the folder. */
  async function statuses(folder = card, against?: string[]) {
    await archive.check(folder, against);
    const named = archive
      .checkedFiles()
      .map(({ path, status }) => [relative(folder, path).replaceAll(sep, '/'), status]);
    return Object.fromEntries(named);
  }
  const isSafe = async () => (await archive.check(card))?.safe;
  const copyIn = (byDate = false) => archive.import({ from: card, into: box.photos, byDate });
  return { ...box, archive, card, put, statuses, isSafe, copyIn };
}
