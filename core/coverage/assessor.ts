// Gives one file its status. The cheapest answer is tried first: an identical file is only hashed, on both sides.
import { hashFile, readPhoto } from '../disk/reading.ts';
import { sniff } from '../imaging/formats.ts';
import { isVideo } from '../imaging/video-formats.ts';
import { factsWithoutPicture } from '../imaging/video.ts';
import { isHeld, type CheckedFile, type Status } from '../model/archive.ts';
import type { Facts } from '../model/picture.ts';
import type { Obstacle } from '../model/reasons/index.ts';
import { IDENTITY, type Transform } from '../model/transform.ts';
import type { Videos } from '../scan/videos.ts';
import { CoverageStore } from '../store/coverage.ts';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import { PhotoStore } from '../store/photos.ts';
import type { Comparer, DescribedFile } from './comparer.ts';
import type { Holders } from './holders.ts';
import type { FoundFile } from './listing.ts';
import type { Rules, ComparedFile } from './rules.ts';
import type { Surroundings } from './surroundings.ts';

/** A file's status, with what showing it and copying it need. */
export interface Assessment extends CheckedFile {
  modifiedAt: number;
  /** For a picture or a video. */
  facts?: Facts;
  /** The library's content with the same bytes. */
  contentId?: number;
  transform?: Transform;
  /** For a companion, the files that it belongs to. */
  owners?: string[];
}

export type Answer = Omit<Assessment, 'path' | 'bytes' | 'modifiedAt'>;

export interface Tools {
  db: Database;
  holders: Holders;
  surroundings: Surroundings;
  rules: Rules;
  comparer: Comparer;
  videos: Videos;
  signal: AbortSignal;
  onThumbnail(path: string, jpeg: Uint8Array): void;
}

const HEAD_BYTES = 1024;
/** In a burst every frame passes for a copy until the files are read, and each reading takes about a second. */
const MAX_CONFIRMATIONS = 8;
/** Of several relatives, the one that holds the most of a file gives its status. */
const CLOSENESS: Status[] = ['new', 'version', 'better', 'covered', 'identical'];

export const ABSENT: Answer = { status: 'new', in: null, reason: { code: 'absent' } };

export class Assessor {
  readonly #tools: Tools;
  readonly #descriptions: DescriptionStore;
  readonly #coverage: CoverageStore;
  readonly #photos: PhotoStore;

  constructor(tools: Tools) {
    this.#tools = tools;
    this.#descriptions = new DescriptionStore(tools.db);
    this.#coverage = new CoverageStore(tools.db);
    this.#photos = new PhotoStore(tools.db);
  }

  async assess(entry: FoundFile): Promise<Answer> {
    const byBytes = await this.#byBytes(entry);
    // A twin may lack a sidecar that a better version of the picture has.
    if (isHeld(byBytes)) return byBytes;
    const head = await readPhoto(entry.path, HEAD_BYTES);
    if (isVideo(entry.path, head)) return { ...byBytes, facts: await this.#tools.videos.factsOf(entry) };
    const described = sniff(head) && (await this.#tools.comparer.describe(entry.path));
    if (!described) return byBytes;
    this.#tools.onThumbnail(entry.path, described.description.thumbnail);
    return { ...closer(byBytes, await this.#byPicture(entry.path, described)), facts: described.description.facts };
  }

  async #byBytes(entry: FoundFile): Promise<Answer> {
    const { holders, rules, signal } = this.#tools;
    if (!holders.hasSize(entry.size)) return ABSENT;
    const hash = await hashFile(entry.path, signal);
    const [known] = holders.knownWith(entry.size, hash);
    let answer: Answer = known ? { ...ABSENT, reason: { code: 'out-of-reach', path: known.path } } : ABSENT;
    for await (const twin of holders.twinsOf(entry, hash)) {
      const contentId = twin.contentId ?? undefined;
      const facts = contentId ? this.#descriptions.facts(contentId) : undefined;
      const going = { path: entry.path, hash, facts: facts ?? factsWithoutPicture(entry.size) };
      const obstacle = await rules.obstacleToTwin(going, twin.path);
      const found = { in: twin.path, facts, contentId, transform: IDENTITY };
      answer = closer(answer, { ...found, ...outcome(obstacle, 'identical') });
      if (isHeld(answer)) break;
    }
    return answer;
  }

  async #byPicture(path: string, described: DescribedFile): Promise<Answer> {
    const { holders, comparer, signal } = this.#tools;
    const going: ComparedFile = { path, hash: described.hash, facts: described.description.facts };
    let answer = ABSENT;
    let confirmations = 0;
    for (const { contentId, verdict: likely } of await comparer.relatives(described)) {
      signal.throwIfAborted();
      const hash = this.#descriptions.hash(contentId) ?? '';
      const stayers: ComparedFile[] = [];
      for (const { path, facts } of this.#photos.withContents([contentId])) {
        if (await holders.isPresent(path)) stayers.push({ path, hash, facts });
        else if (holders.covers(path) && likely.relation === 'copy' && answer === ABSENT)
          answer = { ...ABSENT, reason: { code: 'out-of-reach', path } };
      }
      if (stayers.length === 0 || this.#coverage.areToldApart(hash, going.hash)) continue;
      const staying = { ...stayers[0], paths: stayers.map(({ path }) => path) };
      const isWorthReading = likely.relation === 'copy' && confirmations++ < MAX_CONFIRMATIONS;
      const verdict = isWorthReading ? await comparer.confirm(staying, { ...going, paths: [path] }, likely) : likely;
      for (const stayer of stayers) {
        const found = { in: stayer.path, transform: verdict.transform };
        if (verdict.relation === 'edit')
          answer = closer(answer, { ...found, status: 'version', reason: { code: 'another-edit' } });
        if (verdict.relation !== 'copy') break;
        const obstacle = await this.#tools.rules.obstacleToCopy(going, stayer, verdict);
        // The confirmation may have read another of the identical files.
        if (!obstacle && (await holders.hashOf(stayer.path)) !== hash) continue;
        answer = closer(answer, { ...found, ...outcome(obstacle, 'covered') });
        if (isHeld(answer)) return answer;
      }
    }
    return answer;
  }
}

function outcome(obstacle: Obstacle | undefined, held: 'identical' | 'covered'): Pick<Answer, 'status' | 'reason'> {
  if (obstacle) return { status: 'better', reason: { code: 'not-markable', obstacle } };
  return { status: held, reason: { code: held === 'identical' ? 'same-bytes' : 'lesser-copy' } };
}

function closer(answer: Answer, other: Answer): Answer {
  const closeness = ({ status, reason }: Answer): number =>
    CLOSENESS.indexOf(status) - Number(reason.code === 'absent');
  return closeness(other) > closeness(answer) ? other : answer;
}
