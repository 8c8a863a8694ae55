// Applies the user's decisions, which are remembered by content, to the files that have that content now.
import { NAME_AND_AGE } from './quality.ts';
import { ranked } from './ranking.ts';
import type { Content, Decision, GroupedFile, Picture, Sides, StoredFile } from './types.ts';

/** In a dismissal that took one file out of a group, the side of all the others. */
export const REST_OF_GROUP = 'rest';

/** Finds, among the files of one content, the one that a decision is about. */
export function fileFinder<File extends Pick<StoredFile, 'id' | 'path'>>(
  files: File[],
): (decision: Decision) => File | undefined {
  const byId = new Map(files.map((file) => [file.id, file]));
  const byPath = new Map(files.map((file) => [file.path, file]));
  return ({ fileId, path, sole }) =>
    byId.get(fileId) ?? byPath.get(path) ?? (sole && files.length === 1 ? files[0] : undefined);
}

/** One picture, and further ones for identical files that the user has told apart. */
export function picturesOf({ files: stored, decisions, ...content }: Content): Picture[] {
  const byFile = Map.groupBy(decisions, fileFinder(stored));
  const sidesOf = (file: StoredFile): Sides => sidesIn(byFile.get(file) ?? []);
  // The first picture gets the verdicts, so a file that was taken out of its group must not found it.
  const timesOut = (file: StoredFile): number => [...sidesOf(file).values()].filter(isOut).length;
  const files = inOrder(stored).toSorted((a, b) => timesOut(a) - timesOut(b));

  const parts: { files: StoredFile[]; guard: DismissalGuard }[] = [];
  for (const file of files) {
    const part = parts.find(({ guard }) => guard.admit(sidesOf(file)));
    if (part) part.files.push(file);
    else parts.push({ files: [file], guard: new DismissalGuard(sidesOf(file)) });
  }
  return parts.map(({ files, guard }) => {
    // A dismissal of one file holds for its twins too, unless it puts them on another side.
    const picture: Picture = { ...content, files: [], dismissals: new Map([...sidesIn(decisions), ...guard.sides]) };
    picture.files = inOrder(files).map((file) => ({
      ...file,
      picture,
      choices: Object.fromEntries((byFile.get(file) ?? []).map((decision) => [decision.kind, decision])),
    }));
    return picture;
  });
}

const inOrder = (files: StoredFile[]): StoredFile[] => ranked(files, NAME_AND_AGE, ({ path }) => path);
const isOut = (side: string | null): boolean => side !== REST_OF_GROUP;

function sidesIn(decisions: Decision[]): Sides {
  return new Map(decisions.filter(({ kind }) => kind === 'apart').map(({ madeBy, detail }) => [madeBy, detail]));
}

/** A group as it forms. It admits nothing that the user has told apart from something already in it. */
export class DismissalGuard {
  readonly sides: Map<number, string | null>;

  constructor(founder: Sides = new Map()) {
    this.sides = new Map(founder);
  }

  admit(sides: Sides): boolean {
    for (const [id, side] of sides) if ((this.sides.get(id) ?? side) !== side) return false;
    for (const [id, side] of sides) this.sides.set(id, side);
    return true;
  }
}

export function dismissalsOf(pictures: Picture[]): Sides {
  return new Map(pictures.flatMap(({ dismissals }) => [...dismissals]));
}

/** Whether a file can be the one that stays for another. */
export function isDependable({ offline, picture }: GroupedFile): boolean {
  return !offline && !picture.facts.damaged;
}
