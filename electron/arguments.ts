// The calls that the window may make, and what their arguments must look like. Anything else is refused.
import { z } from 'zod';
import { FORMAT_NAMES, type Format } from '../core/model/picture.ts';
import { STATUSES } from '../core/model/archive.ts';
import { COMMANDS, type Command } from './commands.ts';
import type { Services } from './contract.ts';

type Schemas = {
  [Service in keyof Services]: {
    [Method in keyof Services[Service]]: Services[Service][Method] extends (...args: infer Args) => unknown
      ? z.ZodType<Args>
      : never;
  };
};

const none = z.tuple([]);
const id = z.int();
const number = z.number();
const ids = z.array(id);
const text = z.string().max(32_768);
const pageSize = z.int().min(0).max(1000);
const range = z.strictObject({ offset: z.int().min(0), limit: pageSize });
const point = z.strictObject({ x: z.number(), y: z.number() });
const bytes = z.instanceof(Uint8Array);

const menuEntry = z.union([
  z.literal('separator'),
  z.strictObject({
    label: text,
    enabled: z.boolean().optional(),
    checked: z.boolean().optional(),
    command: z.enum(Object.keys(COMMANDS) as Command[]).optional(),
  }),
]);

const groupKind = z.enum(['duplicates', 'similar']);
const groupFilter = z.strictObject({
  kind: groupKind,
  sort: z.enum(['gain', 'date']),
  status: z.enum(['to-do', 'reviewed']).optional(),
  kept: text.optional(),
  relation: z.enum(['identical', 'copy', 'edit', 'similar']).optional(),
  folder: text.optional(),
  name: text.optional(),
});

const cleanScope = z.strictObject({ only: z.literal('identical'), folder: text, filter: groupFilter }).partial();
const cleanRequest = cleanScope
  .extend({
    from: text,
    link: z.boolean(),
    removeFolders: z.boolean(),
    merge: z.boolean(),
    withNames: z.boolean(),
    settled: z.array(z.strictObject({ keeper: text, field: text, value: z.string() })),
  })
  .partial();

const groupChoice = z.union([
  z.strictObject({ action: z.enum(['accept', 'keep-all', 'keep-sharpest', 'start-over']) }),
  z.strictObject({ action: z.literal('prefer-folder'), folder: text }),
]);

const photoFilter = z
  .strictObject({
    folder: text,
    name: text,
    camera: text,
    format: z.enum(Object.keys(FORMAT_NAMES) as Format[]),
    from: text,
    to: text,
    onePerCapture: z.boolean(),
  })
  .partial();

const query = z.strictObject({
  image: z.union([z.strictObject({ photoId: id }), z.strictObject({ bytes })]),
  region: point.extend({ width: z.number().positive(), height: z.number().positive() }).optional(),
  top: pageSize,
});

const SCHEMAS: Schemas = {
  desktop: {
    overview: none,
    shortcuts: none,
    theme: none,
    setTheme: z.tuple([z.enum(['system', 'light', 'dark'])]),
    addFolders: none,
    pickFolder: z.tuple([text, text.optional()]),
    checkFolder: z.tuple([text]),
    planImport: z.tuple([text, z.boolean()]),
    importChecked: z.tuple([text, z.boolean()]),
    openPhoto: z.tuple([id]),
    revealPhoto: z.tuple([id]),
    revealSkipped: z.tuple([text]),
    revealFolder: z.tuple([text]),
    revealLog: none,
    exportGroups: z.tuple([z.enum(['csv', 'json']), groupFilter.optional()]),
    showMenu: z.tuple([z.array(menuEntry).max(50), point.optional()]),
  },
  folders: { remove: z.tuple([text]), protect: z.tuple([text, z.boolean()]), protectedPaths: none },
  scanner: { scan: z.tuple([text.optional()]), pause: none, resume: none },
  photos: {
    list: z.tuple([photoFilter]),
    withIds: z.tuple([ids.max(1000)]),
    skipped: z.tuple([range]),
    differences: z.tuple([id, id, z.tuple([number, number, number, number, number, number]).readonly(), z.boolean()]),
    preview: z.tuple([bytes, z.int().min(1).max(4096)]),
  },
  groups: {
    ids: z.tuple([groupFilter]),
    get: z.tuple([ids.max(1000), pageSize]),
    members: z.tuple([id, range]),
    idOf: z.tuple([id, groupKind]),
    placeOf: z.tuple([id, id]),
    obstacles: z.tuple([groupKind]),
    transform: z.tuple([id, id]),
  },
  decisions: {
    choose: z.tuple([ids, z.enum(['keep', 'remove']).nullable()]),
    chooseShots: z.tuple([ids, z.enum(['keep', 'reject', 'reject-with-edits'])]),
    makeKeeper: z.tuple([id, id]),
    keepOnly: z.tuple([id, id]),
    review: z.tuple([ids, groupChoice]),
    takeOut: z.tuple([id, id]),
    dismiss: z.tuple([z.union([z.strictObject({ photoIds: ids }), z.strictObject({ groupId: id })])]),
    undismiss: z.tuple([id]),
    dismissals: z.tuple([range]),
    lapsed: none,
    undo: none,
  },
  search: { similar: z.tuple([query]) },
  removal: {
    plan: z.tuple([cleanRequest.optional()]),
    clean: z.tuple([cleanRequest.extend({ photoIds: ids })]),
    count: z.tuple([cleanScope]),
    countMergeable: z.tuple([cleanScope]),
    progress: none,
    undo: z.tuple([id.optional()]),
    files: z.tuple([id, range]),
    empty: z.tuple([z.strictObject({ cleanupId: id.optional(), permanently: z.boolean().optional() }).optional()]),
  },
  // The library checks the changes themselves, and words what is wrong with them for the user.
  archive: { shownFiles: z.tuple([z.enum(STATUSES), range]), progress: none, cancel: none },
  overlaps: { list: none, leftOver: z.tuple([z.strictObject({ folder: text, in: text }), range]) },
  settings: { get: none, update: z.tuple([z.looseObject({})]) },
};

const BY_NAME = new Map<string, z.ZodType<unknown[]>>(
  Object.entries(SCHEMAS).flatMap(([service, methods]) =>
    Object.entries(methods).map(([method, schema]) => [`${service}.${method}`, schema]),
  ),
);

export interface Call {
  service: keyof Services;
  method: string;
  args: unknown[];
}

export function parseCall(service: unknown, method: unknown, args: unknown): Call {
  const name = z.tuple([text, text]).parse([service, method]).join('.');
  const parsed = BY_NAME.get(name)?.safeParse(args);
  if (!parsed) throw new Error(`There is no call ${name}.`);
  if (!parsed.success) throw new Error(`Wrong arguments for ${name}: ${z.prettifyError(parsed.error)}`);
  return { service: service as keyof Services, method: method as string, args: parsed.data };
}

export function parsePaths(paths: unknown): string[] {
  return z.array(text.min(1)).parse(paths);
}
