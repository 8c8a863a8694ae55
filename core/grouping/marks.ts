// Decides which files of a capture are marked, and which file stays for each.
import type { KeeperCode, MemberReason } from '../model/reasons/index.ts';
import { chosenForRemoval } from './choices.ts';
import { fileOrder, type GroupingSettings } from './file-order.ts';
import { absenceOf, obstacleTo } from './obstacles.ts';
import { KEEPER_ORDER, originalityOf } from './originality.ts';
import { isDependable } from './pictures.ts';
import { decidingReason, ranked } from './ranking.ts';
import { describeCopy, describeEdit } from './reasons.ts';
import type { GroupedFile, Capture, Version, FormedMember } from './types.ts';
import type { Verdicts } from './verdicts.ts';
import { picturesIn } from './versions.ts';

/** A version, with its files from the one that most deserves to stay to those that the user removes. */
interface RankedVersion {
  version: Version;
  files: GroupedFile[];
}

export class Marker {
  readonly #verdicts: Verdicts;
  readonly #settings: GroupingSettings;

  constructor(verdicts: Verdicts, settings: GroupingSettings) {
    this.#verdicts = verdicts;
    this.#settings = settings;
  }

  /** A member for each file, the keeper's first. Files that go with a rejected shot are left out. */
  members(capture: Capture, rejected = new Set<GroupedFile>()): FormedMember[] {
    const versions = capture
      .map((version) => ({ version, files: filesIn(version).filter((file) => !rejected.has(file)) }))
      .filter(({ files }) => files.length > 0);
    if (versions.length === 0) return [];
    const removed = chosenForRemoval(versions.flatMap(({ files }) => files));
    const rankedVersions = this.#rankedVersions(versions, removed);
    const keeper = rankedVersions[0].files[0];
    const members = rankedVersions.flatMap((rankedVersion, index) => {
      const [head] = rankedVersion.files;
      const first: FormedMember = index
        ? {
            ...staying(head),
            relation: 'edit',
            of: keeper,
            reasons: this.#describeEdit(rankedVersions[0].version, rankedVersion.version),
          }
        : { ...staying(head), relation: 'keeper', of: null, reasons: [{ code: this.#whyKeeper(rankedVersions) }] };
      return [first, ...this.#copyMembers(rankedVersion, removed)];
    });

    // What the user removes goes in favour of a file that stays: its own version's if there is one.
    const stayers = new Set(members.filter((member) => member.suggestion === 'keep').map((member) => member.file));
    for (const file of stayers) if (removed.has(file) || !isDependable(file)) stayers.delete(file);
    const [fallback] = stayers;
    const versionOf = new Map(rankedVersions.flatMap(({ version, files }) => files.map((file) => [file, version])));
    return members.map((member) => {
      if (!removed.has(member.file)) return member;
      const of = member.of && stayers.has(member.of) ? member.of : fallback;
      const relation =
        of.picture === member.file.picture
          ? 'identical'
          : versionOf.get(of) === versionOf.get(member.file)
            ? 'copy'
            : 'edit';
      return { ...member, relation, of, suggestion: 'remove', chosen: true, kept: null };
    });
  }

  /** The keeper's version comes first: the user's own, or else the most original one of which something stays. */
  #rankedVersions(versions: RankedVersion[], removed: Set<GroupedFile>): RankedVersion[] {
    const rankedVersions = versions.map(({ version, files }) => ({
      version,
      files: ranked(
        files,
        [['best-remaining', (file) => !removed.has(file)], ...fileOrder(version, this.#verdicts, this.#settings)],
        ({ path }) => path,
      ),
    }));
    const claim = ({ files: [head] }: RankedVersion): number =>
      removed.has(head) ? -1 : (head.choices['keeper-duplicates']?.id ?? 0);
    return rankedVersions.sort((a, b) => claim(b) - claim(a));
  }

  #whyKeeper([{ version, files }, next]: RankedVersion[]): KeeperCode {
    const [keeper, runnerUp] = files;
    if (keeper.choices['keeper-duplicates']) return 'your-keeper';
    if (runnerUp?.choices.remove || (!runnerUp && next?.files[0].choices.remove)) return 'best-remaining';
    const reason = runnerUp
      ? decidingReason(fileOrder(version, this.#verdicts, this.#settings), keeper, runnerUp)
      : next &&
        decidingReason(
          KEEPER_ORDER,
          originalityOf(version, this.#verdicts),
          originalityOf(next.version, this.#verdicts),
        );
    return reason ?? 'first-of-equals';
  }

  #describeEdit({ best: original }: Version, { best: edit }: Version): MemberReason[] {
    return describeEdit(original.facts, edit.facts, this.#verdicts.between(original, edit));
  }

  /** The members of all but the first file of a version. Those that the user removes are left for `members` to mark. */
  #copyMembers({ version, files: [head, ...others] }: RankedVersion, removed: Set<GroupedFile>): FormedMember[] {
    // The first file to stay of each picture, of each drive, and of each picture on each drive.
    const firsts = new Map<string, GroupedFile>();
    const keys = ({ picture: { hash }, device }: GroupedFile): string[] => [
      `${hash} ${device}`,
      hash,
      `drive ${device}`,
    ];
    const stay = (file: GroupedFile): void => {
      if (isDependable(file) && !file.leaving)
        for (const key of keys(file)) if (!firsts.has(key)) firsts.set(key, file);
    };

    stay(head);
    return others.map((file): FormedMember => {
      if (removed.has(file)) return this.#copyMember(file, head);
      if (file.choices.keep) {
        stay(file);
        return this.#copyMember(file, head);
      }
      const [twinNearby, twin, neighbour] = keys(file).map((key) => firsts.get(key));
      // Another copy stands in only for a head that can't, since that costs a further confirmation.
      const standIn = absenceOf(head, file, this.#settings) ? neighbour : undefined;
      const options = [twinNearby, twin, head, firsts.get(version.best.hash), standIn]
        .filter((stayer) => stayer !== undefined)
        .map((stayer) => ({ stayer, obstacle: obstacleTo(file, stayer, this.#verdicts, this.#settings) }));
      const { stayer, obstacle } =
        options.find(({ obstacle }) => !obstacle) ??
        options.find(({ obstacle }) => obstacle?.code === 'unconfirmed') ??
        options.filter(({ stayer }) => stayer === head)[0];
      if (!obstacle) return { ...this.#copyMember(file, stayer), suggestion: 'remove' };
      stay(file);
      return { ...this.#copyMember(file, stayer), kept: obstacle };
    });
  }

  #copyMember(file: GroupedFile, of: GroupedFile): FormedMember {
    const [first, second] = [of.picture, file.picture];
    if (first === second) return { ...staying(file), relation: 'identical', of, reasons: [{ code: 'identical' }] };
    const reason = describeCopy(first.facts, second.facts, this.#verdicts.between(first, second));
    return { ...staying(file), relation: 'copy', of, reasons: [reason] };
  }
}

export function filesIn(version: Version): GroupedFile[] {
  return picturesIn(version).flatMap(({ files }) => files);
}

export function staying(file: GroupedFile): Pick<FormedMember, 'file' | 'suggestion' | 'chosen' | 'kept'> {
  return { file, suggestion: 'keep', chosen: file.choices.keep !== undefined, kept: null };
}
