import { basename } from 'node:path';
import pLimit from 'p-limit';
import { UserError } from '../basics/errors.ts';
import { canonical } from '../disk/paths.ts';
import type * as Model from '../model/index.ts';
import type { StepAction } from '../model/reasons/steps.ts';
import type { Database } from '../store/database.ts';
import { DecisionStore } from '../store/decisions.ts';
import { GroupStore } from '../store/groups.ts';
import { PhotoStore } from '../store/photos.ts';
import { SettingsStore } from '../store/settings.ts';
import { Choices } from './choices.ts';
import { Step, type Stores } from './step.ts';

/** Brings the groups of these contents up to date. */
type Refresh = (contentIds: number[]) => Promise<void>;

/** What a step did. */
interface Outcome {
  code: StepAction['code'];
  /** One for each file, shot or group that it was about. */
  about: Pick<Model.Photo, 'id' | 'path'>[];
  kind?: Model.GroupKind;
  /** The groups that count as reviewed afterwards. By default, those of these photos that did before. */
  reviewed?: number[];
}

export class UserDecisions implements Model.Decisions {
  readonly #db: Database;
  readonly #refresh: Refresh;
  readonly #onChanged: () => void;
  readonly #stores: Stores;
  /** Steps take turns, so that each is checked against groups that show the one before. */
  readonly #inTurn = pLimit(1);

  constructor(db: Database, refresh: Refresh, onChanged: () => void) {
    this.#db = db;
    this.#refresh = refresh;
    this.#onChanged = onChanged;
    this.#stores = { decisions: new DecisionStore(db), groups: new GroupStore(db), photos: new PhotoStore(db) };
  }

  async choose(photoIds: number[], choice: Model.Suggestion | null): Promise<void> {
    await this.#decide((step, choices) => {
      const about = step.photos(photoIds);
      if (choice) choices.mark(about, choice);
      else for (const { id } of about) step.end(id);
      return { code: choice ?? 'reset', about };
    });
  }

  async chooseShots(photoIds: number[], choice: Model.ShotChoice): Promise<void> {
    await this.#decide((step, choices) => {
      const about = step.photos(photoIds);
      if (choice === 'keep') choices.keepShots(about);
      else choices.mark(about, choice);
      return { code: choice === 'keep' ? 'keep' : 'reject', about, kind: 'similar' };
    });
  }

  async makeKeeper(groupId: number, photoId: number): Promise<void> {
    await this.#decide((step, choices) => {
      choices.makeKeeper(groupId, photoId);
      return { code: 'keeper', about: step.photos([photoId]), kind: step.group(groupId).kind };
    });
  }

  async keepOnly(groupId: number, photoId: number): Promise<void> {
    await this.#decide((step, choices) => {
      choices.keepOnly(groupId, photoId);
      return { code: 'keep-only', about: step.photos([photoId]), kind: step.group(groupId).kind, reviewed: [groupId] };
    });
  }

  async review(groupIds: number[], choice: Model.GroupChoice): Promise<number> {
    const { groups } = this.#stores;
    const { about } = await this.#decide((_, choices) => {
      const existing = [...new Set(groupIds)].flatMap((id) => groups.get(id) ?? []);
      const decided = existing.filter(({ id, kind }) => choices.review(id, kind, choice));
      if (decided.length === 0) throw new UserError(existing.length > 0 ? NONE[choice.action] : NONE.accept);
      return {
        code: choice.action,
        about: decided.flatMap(({ id }) => groups.keeperOf(id) ?? []).map(({ fileId, path }) => ({ id: fileId, path })),
        kind: decided[0].kind,
        reviewed: choice.action === 'start-over' ? [] : decided.map(({ id }) => id),
      };
    });
    return about.length;
  }

  async mark(paths: string[], mark: Model.Mark): Promise<void> {
    await this.#decide((step, choices) => {
      const about = step.photos(this.#idsOf(paths));
      choices.mark(about, mark);
      if (mark === 'reject' || mark === 'reject-with-edits') return { code: 'reject', about, kind: 'similar' };
      return { code: mark, about, reviewed: mark === 'reset' ? [] : undefined };
    });
  }

  async dismiss(what: Parameters<Model.Decisions['dismiss']>[0]): Promise<number> {
    const { id } = await this.#decide((step, choices) => {
      const kind = 'groupId' in what ? step.group(what.groupId).kind : undefined;
      if ('groupId' in what) choices.leave(what.groupId, this.#memberIds(what.groupId));
      const about = step.photos(
        'paths' in what ? this.#idsOf(what.paths) : 'photoIds' in what ? what.photoIds : this.#memberIds(what.groupId),
      );
      step.tellApart(about.map(({ id }) => id));
      return { code: 'dismiss', about, kind, reviewed: [] };
    });
    return id;
  }

  async takeOut(groupId: number, photoId: number): Promise<void> {
    await this.#decide((step, choices) => {
      const { kind } = step.group(groupId);
      const ids = this.#memberIds(groupId);
      if (!ids.includes(photoId)) throw new UserError('That photo is no longer in this group.');
      const rest = ids.filter((id) => id !== photoId);
      step.tellApart([photoId], rest);
      choices.leave(groupId, [photoId]);
      return { code: 'take-out', about: step.photos([photoId]), kind, reviewed: [] };
    });
  }

  async undismiss(dismissalId: number): Promise<void> {
    await this.#decide((step) => {
      const first = this.#stores.decisions.endDismissal(step.id, dismissalId);
      if (!first) throw new UserError('That decision has been taken back already.');
      return { code: 'undismiss', about: [first], reviewed: [] };
    });
  }

  dismissals(range: Model.Range): Model.Page<Model.Dismissal> {
    return this.#stores.decisions.dismissals(range);
  }

  lapsed(): { id: number; path: string }[] {
    return this.#stores.decisions.lapsed();
  }

  lastStep(): Model.DecisionStep | undefined {
    return this.#stores.decisions.lastStep();
  }

  undo(): Promise<Model.DecisionStep | undefined> {
    const { decisions } = this.#stores;
    return this.#inTurn(async () => {
      const { step, contentIds } = this.#write(() => {
        const step = decisions.lastStep();
        const contentIds = step ? decisions.invalidate(step.id) : [];
        if (step) decisions.undo(step.id);
        return { step, contentIds };
      });
      await this.#refresh(contentIds);
      this.#onChanged();
      return step;
    });
  }

  /** Records a step, or nothing of it, and shows it in the groups. */
  #decide(record: (step: Step, choices: Choices) => Outcome): Promise<Outcome & { id: number }> {
    const { decisions, groups } = this.#stores;
    return this.#inTurn(async () => {
      const { contentIds, reviewed, ...outcome } = this.#write(() => {
        const step = new Step(this.#stores);
        const outcome = record(step, new Choices(step, new SettingsStore(this.#db).get().markAcrossDrives));
        const { code, about } = outcome;
        if (about.length === 0) throw new UserError('No photo was named.');
        const [{ id: photoId, path }] = about;
        const kind = outcome.kind ?? (groups.idOf(photoId, 'duplicates') ? 'duplicates' : 'similar');
        decisions.describe({ id: step.id, action: { code, name: basename(path), count: about.length }, photoId, kind });
        const reviewed = outcome.reviewed ?? groups.reviewedWith(about.map(({ id }) => id));
        return { ...outcome, id: step.id, reviewed, contentIds: decisions.invalidate(step.id) };
      });
      await this.#refresh(contentIds);
      // What the user has seen is the outcome of the step, which only now is known.
      if (reviewed.length > 0) this.#write(() => decisions.see(outcome.id, reviewed));
      this.#onChanged();
      return outcome;
    });
  }

  #write<Result>(work: () => Result): Result {
    return this.#db.transaction(work).immediate();
  }

  #memberIds(groupId: number): number[] {
    return this.#stores.groups.members(groupId).map(({ fileId }) => fileId);
  }

  #idsOf(paths: string[]): number[] {
    return paths.map((path) => {
      const photo = this.#stores.photos.byPath(path) ?? this.#stores.photos.byPath(canonical(path));
      if (!photo) throw new UserError(`${path} is not a photo in the library. Scan its folder first.`);
      return photo.id;
    });
  }
}

const GONE = 'Those groups no longer exist.';

/** Why a choice applied to none of the groups. */
const NONE: Record<Model.GroupChoice['action'], string> = {
  accept: GONE,
  'keep-all': GONE,
  'start-over': GONE,
  'keep-sharpest': 'None of these groups has a sharpest shot that is whole and online.',
  'prefer-folder': 'None of these groups has its original, or a copy of it, in that folder.',
};
