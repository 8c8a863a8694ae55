// Applies the user's decisions, which are remembered by content, to the files that have that content now.
import { NAME_AND_AGE } from './quality.ts';
import { ranked } from './ranking.ts';
import type { GroupedFile, Content, FileMention, Picture, StoredFile } from './types.ts';

/** One picture, and further ones for identical files that the user has told apart. */
export function picturesOf(content: Content): Picture[] {
  const { id, hash, facts, sharpness } = content;
  const files = ranked(content.files, NAME_AND_AGE, ({ path }) => path);
  const byId = new Map(files.map((file) => [file.id, file]));
  const byPath = new Map(files.map((file) => [file.path, file]));
  const meant = ({ fileId, path }: FileMention): StoredFile | undefined => byId.get(fileId) ?? byPath.get(path);

  const choices = Map.groupBy(
    content.choices.toSorted((a, b) => a.sequence - b.sequence),
    (choice) => meant(choice) ?? (choice.sole && files.length === 1 ? files[0] : undefined),
  );
  const mentions = Map.groupBy(content.dismissals, meant);
  const dismissals = new Set(content.dismissals.map((dismissal) => dismissal.id));

  const parts: { picture: Picture; guard: DismissalGuard }[] = [];
  for (const file of files) {
    const own = new Set(mentions.get(file)?.map((dismissal) => dismissal.id));
    let part = parts.find(({ guard }) => guard.admit(own));
    if (!part)
      parts.push(
        (part = { picture: { id, hash, facts, sharpness, dismissals, files: [] }, guard: new DismissalGuard(own) }),
      );
    part.picture.files.push({
      ...file,
      picture: part.picture,
      choices: Object.fromEntries((choices.get(file) ?? []).map((choice) => [choice.choice, choice])),
    });
  }
  return parts.map(({ picture }) => picture);
}

/** A group as it forms. It admits nothing that was dismissed together with something already in it. */
export class DismissalGuard {
  readonly #dismissals: Set<number>;

  constructor(founder: Set<number>) {
    this.#dismissals = new Set(founder);
  }

  admit(dismissals: Set<number>): boolean {
    for (const id of dismissals) if (this.#dismissals.has(id)) return false;
    for (const id of dismissals) this.#dismissals.add(id);
    return true;
  }
}

export function dismissalsOf(pictures: Picture[]): Set<number> {
  return new Set(pictures.flatMap(({ dismissals }) => [...dismissals]));
}

/** Whether a file can be the one that stays for another. */
export function isDependable({ offline, picture }: GroupedFile): boolean {
  return !offline && !picture.facts.damaged;
}
