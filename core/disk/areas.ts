import { dirname } from 'node:path';

/** A directory to look at again: its own files, or with `deep` all that lies below it. */
export interface Area {
  path: string;
  deep: boolean;
}

/** What a change at a path may affect: all below it, and the files beside it, whose companion it may be. */
export function areasAround(path: string): Area[] {
  // The watcher can't spell a name that isn't UTF-8.
  if (path.includes('\ufffd')) return areasAround(dirname(path));
  return [
    { path, deep: true },
    { path: dirname(path), deep: false },
  ];
}

/** The fewest of the areas that cover them all, so that no directory is listed twice. */
export function coalesce(areas: Area[]): Area[] {
  const deep = new Set(areas.filter((area) => area.deep).map((area) => area.path));
  const isCovered = (path: string): boolean =>
    path !== dirname(path) && (deep.has(dirname(path)) || isCovered(dirname(path)));
  return [...new Set(areas.map((area) => area.path))]
    .filter((path) => !isCovered(path))
    .map((path) => ({ path, deep: deep.has(path) }));
}
