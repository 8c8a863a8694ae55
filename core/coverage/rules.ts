// Puts a checked file and one of the archive to the rules by which files are marked. It has no rule of its own.
import type { GroupingSettings } from '../grouping/file-order.ts';
import { losses } from '../grouping/losses.ts';
import { obstacleTo } from '../grouping/obstacles.ts';
import type { GroupedFile, Picture } from '../grouping/types.ts';
import { Verdicts } from '../grouping/verdicts.ts';
import type { Facts } from '../model/picture.ts';
import type { Obstacle } from '../model/reasons/index.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Surroundings } from './surroundings.ts';

export interface ComparedFile {
  path: string;
  hash: string;
  facts: Facts;
}

export class Rules {
  readonly #surroundings: Surroundings;
  readonly #settings: GroupingSettings;

  constructor(surroundings: Surroundings, settings: GroupingSettings) {
    this.#surroundings = surroundings;
    // A card is another drive, and the user asks in order to erase it.
    this.#settings = { ...settings, markAcrossDrives: true };
  }

  /** Why the file could not be marked in favour of another with the same bytes. */
  async obstacleToTwin(going: ComparedFile, twinPath: string): Promise<Obstacle | undefined> {
    const picture = pictureOf(1, going);
    const lost = losses(await this.#file(going.path, picture), await this.#file(twinPath, picture));
    return lost.length > 0 ? { code: 'holds-more', losses: lost } : undefined;
  }

  /** Why it could not be marked in favour of a file with other bytes, which comes first in the verdict. */
  async obstacleToCopy(going: ComparedFile, staying: ComparedFile, verdict: Verdict): Promise<Obstacle | undefined> {
    const [first, second] = [pictureOf(1, staying), pictureOf(2, going)];
    const verdicts = new Verdicts([first, second], [{ firstId: first.id, secondId: second.id, verdict }]);
    return obstacleTo(
      await this.#file(going.path, second),
      await this.#file(staying.path, first),
      verdicts,
      this.#settings,
    );
  }

  /** Where a file lies, and whether it is protected, says nothing of what it holds. */
  async #file(path: string, picture: Picture): Promise<GroupedFile> {
    const anywhere = { device: '', inode: '', links: 1, offline: false, protected: false };
    return {
      id: 0,
      path,
      picture,
      choices: {},
      modifiedAt: 0,
      date: '',
      ...anywhere,
      ...(await this.#surroundings.of(path)),
    };
  }
}

function pictureOf(id: number, { hash, facts }: ComparedFile): Picture {
  return { id, hash, facts, files: [], dismissals: new Map() };
}
