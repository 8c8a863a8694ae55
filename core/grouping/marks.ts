// Decides which files of a capture are marked, and which file stays for each.
import { chosenForRemoval } from './choices.ts';
import type { Evidence } from './evidence.ts';
import { fileOrder, type GroupingSettings } from './file-order.ts';
import { picturesIn } from './looks.ts';
import { losses } from './losses.ts';
import { KEEPER_ORDER, standingOf } from './originality.ts';
import { isDependable } from './pictures.ts';
import { decidingReason, ranked } from './ranking.ts';
import { describeCopy, describeEdit } from './reasons.ts';
import type { Candidate, Capture, Look, Picture, Seat } from './types.ts';

/** Made when first needed: it takes a twentieth of a command's start. */
let and: Intl.ListFormat | undefined;

/** A look, with its files from the one that most deserves to stay to those that the user removes. */
interface Lineup {
  look: Look;
  files: Candidate[];
}

export class Marker {
  readonly #evidence: Evidence;
  readonly #settings: GroupingSettings;

  constructor(evidence: Evidence, settings: GroupingSettings) {
    this.#evidence = evidence;
    this.#settings = settings;
  }

  /** A seat for each file, the keeper's first. */
  seats(capture: Capture): Seat[] {
    const removed = chosenForRemoval(capture.flatMap(filesIn));
    const lineups = this.#lineups(capture, removed);
    const keeper = lineups[0].files[0];
    const seats = lineups.flatMap((lineup, index) => {
      const [head] = lineup.files;
      const first: Seat = index
        ? { ...staying(head), relation: 'edit', of: keeper, reason: this.#describeEdit(lineups[0].look, lineup.look) }
        : { ...staying(head), relation: 'keeper', of: null, reason: this.#whyKeeper(lineups) };
      return [first, ...this.#copySeats(lineup, removed)];
    });

    // What the user removes goes in favour of a file that stays: its own look's if there is one.
    const stayers = new Set(seats.filter((seat) => seat.suggestion === 'keep').map((seat) => seat.file));
    for (const file of stayers) if (removed.has(file) || !isDependable(file)) stayers.delete(file);
    const [fallback] = stayers;
    const lookOf = new Map(lineups.flatMap(({ look, files }) => files.map((file) => [file, look])));
    return seats.map((seat) => {
      if (!removed.has(seat.file)) return seat;
      const of = seat.of && stayers.has(seat.of) ? seat.of : fallback;
      const relation =
        of.picture === seat.file.picture ? 'identical' : lookOf.get(of) === lookOf.get(seat.file) ? 'copy' : 'edit';
      return { ...seat, relation, of, suggestion: 'remove', chosen: true };
    });
  }

  /** The keeper's look comes first: the user's own, or else the most original one of which something stays. */
  #lineups(capture: Capture, removed: Set<Candidate>): Lineup[] {
    const lineups = capture.map((look) => ({
      look,
      files: ranked(
        filesIn(look),
        [['', (file) => !removed.has(file)], ...fileOrder(look, this.#evidence, this.#settings)],
        ({ path }) => path,
      ),
    }));
    const claim = ({ files: [head] }: Lineup): number =>
      removed.has(head) ? -1 : (head.choices.duplicates?.sequence ?? 0);
    return lineups.sort((a, b) => claim(b) - claim(a));
  }

  #whyKeeper([{ look, files }, next]: Lineup[]): string {
    const [keeper, runnerUp] = files;
    if (keeper.choices.duplicates) return 'your keeper';
    if (runnerUp?.choices.remove || (!runnerUp && next?.files[0].choices.remove)) return 'the best of those that stay';
    const reason = runnerUp
      ? decidingReason(fileOrder(look, this.#evidence, this.#settings), keeper, runnerUp)
      : next && decidingReason(KEEPER_ORDER, standingOf(look, this.#evidence), standingOf(next.look, this.#evidence));
    return reason ?? 'the first of equals';
  }

  #describeEdit({ best: original }: Look, { best: edit }: Look): string {
    return describeEdit(original.facts, edit.facts, this.#evidence.compare(original, edit));
  }

  /** The seats of all but the first file of a look. Those that the user removes are left for `seats` to mark. */
  #copySeats({ look, files: [head, ...others] }: Lineup, removed: Set<Candidate>): Seat[] {
    // The first file to stay of each picture, of each drive, and of each picture on each drive.
    const firsts = new Map<string, Candidate>();
    const keys = ({ picture: { hash }, device }: Candidate): string[] => [`${hash} ${device}`, hash, `drive ${device}`];
    const stay = (file: Candidate): void => {
      if (isDependable(file)) for (const key of keys(file)) if (!firsts.has(key)) firsts.set(key, file);
    };
    const canStayFor = (stayer: Candidate, file: Candidate): boolean => !this.#obstacle(file, stayer);

    stay(head);
    return others.map((file): Seat => {
      if (removed.has(file)) return this.#copySeat(file, head);
      if (file.choices.keep) {
        stay(file);
        return this.#copySeat(file, head);
      }
      const [twinNearby, twin, neighbour] = keys(file).map((key) => firsts.get(key));
      // Another copy stands in only for a head that can't, since that costs a further confirmation.
      const standIn = this.#absence(head, file) ? neighbour : undefined;
      const stayer = [twinNearby, twin, head, firsts.get(look.best.hash), standIn].find(
        (candidate) => candidate && canStayFor(candidate, file),
      );
      if (stayer) return { ...this.#copySeat(file, stayer), suggestion: 'remove' };
      stay(file);
      const seat = this.#copySeat(file, head);
      return { ...seat, reason: `${seat.reason}; kept: ${this.#obstacle(file, head)}` };
    });
  }

  #copySeat(file: Candidate, of: Candidate): Seat {
    const [first, second] = [of.picture, file.picture];
    if (first === second) return { ...staying(file), relation: 'identical', of, reason: 'identical' };
    const reason = describeCopy(first.facts, second.facts, this.#evidence.compare(first, second));
    return { ...staying(file), relation: 'copy', of, reason };
  }

  /** Why `file` can't be marked in favour of `stayer`. */
  #obstacle(file: Candidate, stayer: Candidate): string | undefined {
    if (file.protected) return 'it is in a protected folder';
    if (file.offline) return 'it is offline';
    if (file.besideRaw) return 'it belongs with the RAW file beside it';
    if (file.links > 1 && file.device === stayer.device && file.inode === stayer.inode) {
      return 'it is a hard link to the same file, so removing it frees no space';
    }
    const lost = losses(file, stayer);
    return (
      this.#absence(stayer, file) ??
      (file.picture === stayer.picture ? undefined : this.#doubt(file.picture, stayer.picture)) ??
      (lost.length > 0 ? `only this file has ${(and ??= new Intl.ListFormat('en-GB')).format(lost)}` : undefined)
    );
  }

  /** Why `stayer` doesn't count for `file`, whatever they hold. */
  #absence(stayer: Candidate, file: Candidate): string | undefined {
    if (stayer.offline) return 'the file that would stay is offline';
    if (stayer.picture.facts.damaged) return 'the file that would stay is damaged';
    if (stayer.device !== file.device && !this.#settings.markAcrossDrives) {
      return 'it is on another drive, and may be a backup';
    }
  }

  /** Why one picture may be more than a lesser copy of the other. */
  #doubt(going: Picture, stayer: Picture): string | undefined {
    if (going.facts.format === 'raw') return 'it is a RAW file';
    const verdict = this.#evidence.confirm(stayer, going);
    if (verdict && verdict.relation !== 'copy') return 'it differs from the file that stays';
    if (!verdict?.confirmed) return 'the two files could not be compared in full';
    if (verdict.clockShifted) return 'its capture time differs, as after a clock was corrected';
    if (verdict.finer === 'second') return 'it has more detail';
  }
}

export function filesIn(look: Look): Candidate[] {
  return picturesIn(look).flatMap(({ files }) => files);
}

export function staying(file: Candidate): Pick<Seat, 'file' | 'suggestion' | 'chosen'> {
  return { file, suggestion: 'keep', chosen: file.choices.keep !== undefined };
}
