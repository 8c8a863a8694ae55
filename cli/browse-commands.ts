import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import pLimit from 'p-limit';
import { canonical, UserError, type Library, type Match, type PhotoFilter, type Rectangle } from '../core/library.ts';
import { FORMAT_NAMES } from '../core/model/picture.ts';
import { addCommand, counted, positiveInteger, print, withLibrary, type SharedOptions } from './command.ts';

type SimilarOptions = SharedOptions & { top?: number; region?: Rectangle };
type PhotosOptions = SharedOptions & Omit<PhotoFilter, 'format'> & { kind?: PhotoFilter['format'] };

/** A file among the results of `similar`. */
interface Found extends Pick<Match, 'score' | 'samePhoto' | 'lookAlike'> {
  path: string;
  relation: Match['role'] | Match['versions'][number]['relation'];
  of: string | null;
}

const DEFAULT_TOP = 10;

export function addBrowseCommands(program: Command): void {
  addCommand(program, 'similar', 'find the versions of each image, and the photos that look like it')
    .argument('<image...>', 'picture files, in the library or not')
    .option('--top <n>', `the n nearest files, alike or not (default: up to ${DEFAULT_TOP} alike)`, positiveInteger)
    .option('--region <x,y,w,h>', 'search for this part of the upright picture, in its pixels', rectangle)
    .action((images: string[], options: SimilarOptions) =>
      withLibrary(options, (library) => similar(library, images, options)),
    );

  addCommand(program, 'photos', 'list the photos, newest first')
    .option('--folder <dir>', 'only those in this folder', (path) => canonical(path))
    .option('--name <text>', 'only those whose name holds this text')
    .option('--camera <name>', 'only those of this camera')
    .addOption(new Option('--kind <format>', 'only files of this kind').choices(Object.keys(FORMAT_NAMES)))
    .option('--from <date>', 'from this year, month or day on', date)
    .option('--to <date>', 'up to and including this year, month or day', date)
    .option('--one-per-capture', 'leave out the other versions of a listed photo')
    .action((options: PhotosOptions) => withLibrary(options, (library) => listPhotos(library, options)));
}

async function similar({ search }: Library, images: string[], options: SimilarOptions): Promise<void> {
  const { top = DEFAULT_TOP, region } = options;
  const find = async (image: string): Promise<{ query: string; matches: Found[] }> => {
    const query = resolve(image);
    try {
      const captures = await search.similar({ image: { path: query }, top, region });
      const wanted = captures.filter(({ lookAlike }) => lookAlike || options.top);
      return { query, matches: wanted.flatMap(filesOf).slice(0, top) };
    } catch (error) {
      const isUnnamed = error instanceof UserError && !error.message.includes(query);
      throw isUnnamed ? new UserError(`Cannot search for ${query}. ${error.message}`) : error;
    }
  };
  // Enough at once to keep every worker busy.
  const results = await pLimit(2 * availableParallelism()).map(images, find);
  print(options, { results }, () =>
    results.flatMap(({ query, matches }) => [
      query,
      ...(matches.length ? matches.map(lineOf) : ['  Nothing like it.']),
    ]),
  );
}

function filesOf({ photo: { path }, role, versions, score, samePhoto, lookAlike }: Match): Found[] {
  const likeness = { score, samePhoto, lookAlike };
  return [
    { path, ...likeness, relation: role, of: null },
    ...versions.map(({ photo, relation }) => ({ path: photo.path, ...likeness, relation, of: path })),
  ];
}

function lineOf({ path, score, samePhoto, lookAlike, relation, of }: Found): string {
  if (of) return `           ${path}  (${relation})`;
  const notes = [samePhoto && 'the same photo', !lookAlike && 'not alike', relation].filter(Boolean);
  return `  ${score.toFixed(3)}  ${path}${notes.length ? `  (${notes.join(', ')})` : ''}`;
}

function listPhotos({ photos }: Library, options: PhotosOptions): void {
  const { ids, choices } = photos.list({ ...options, format: options.kind });
  if (options.camera !== undefined && !choices.cameras.includes(options.camera)) {
    const known = choices.cameras.length ? `The cameras are: ${choices.cameras.join('; ')}.` : 'No photo names one.';
    throw new UserError(`No photo is from the camera "${options.camera}". ${known}`);
  }
  const found = photos.withIds([...ids]).map(({ path, date, offline, facts }) => {
    const { format: kind, width, height, bytes, metadata } = facts;
    return { path, date, kind, camera: metadata.camera ?? null, width, height, bytes, offline };
  });
  print(options, { photos: found }, () => [
    ...found.map(({ date, path }) => `${date.slice(0, 'YYYY-MM-DD'.length)}  ${path}`),
    `${counted(found.length, 'photo')}.`,
  ]);
}

function date(text: string): string {
  if (/^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$/.test(text)) return text;
  throw new InvalidArgumentError('It must be like 2024, 2024-05 or 2024-05-17.');
}

export function rectangle(text: string): Rectangle {
  const numbers = /^\d{1,9}(, ?\d{1,9}){3}$/.test(text) ? text.split(',').map(Number) : [];
  const [x, y, width, height] = numbers;
  if (!width || !height) throw new InvalidArgumentError('It must be four whole numbers, the last two above 0.');
  return { x, y, width, height };
}
