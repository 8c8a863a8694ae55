import { basename, dirname, join } from 'node:path';
import { isAbsence } from '../../disk/drives.ts';
import { look, namesIn } from '../../disk/lookup.ts';
import { hashFile, isPlaceholder } from '../../disk/reading.ts';
import type { Copy } from '../../store/imports.ts';

interface Occupant {
  name: string;
  /** Where its bytes are: until a planned copy is made, at its source. */
  bytesAt: string;
}

/** Many drives tell names apart neither by case nor by how an accent is written. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** The names that are taken where an import goes, by files and by the copies that it has planned. */
export class Destination {
  readonly #signal: AbortSignal;
  /** For each directory, its occupants by their `keysOf`. */
  readonly #directories = new Map<string, Map<string, Occupant[]>>();

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  /**
   * Whether a family can have these paths: only if all that bears its stem there is the family itself, byte for byte.
   * If so, it gives the sources that are there already.
   */
  async admit(stem: string, targets: Pick<Copy, 'source' | 'path'>[]): Promise<Set<string> | undefined> {
    const present = new Set<string>();
    for (const [directory, here] of Map.groupBy(targets, ({ path }) => dirname(path))) {
      const occupants = await this.#occupantsOf(directory);
      const names = here.map(({ path }) => folded(basename(path)));
      for (const { name, bytesAt } of new Set([folded(stem), ...names].flatMap((key) => occupants.get(key) ?? []))) {
        const namesakes = here.filter((_, index) => names[index] === folded(name));
        const twins = await Promise.all(namesakes.map(({ source }) => this.#areIdentical(source, bytesAt)));
        if (!twins.includes(true)) return undefined;
        present.add(namesakes[twins.indexOf(true)].source);
      }
    }
    return present;
  }

  async reserve({ path: source, bytes }: { path: string; bytes: number }, path: string): Promise<Copy> {
    occupy(await this.#occupantsOf(dirname(path)), { name: basename(path), bytesAt: source });
    let folders = 0;
    for (let folder = dirname(path); !(await look(folder)); folder = dirname(folder)) folders++;
    return { source, path, bytes, folders };
  }

  async #occupantsOf(directory: string): Promise<Map<string, Occupant[]>> {
    const known = this.#directories.get(directory);
    if (known) return known;
    const occupants = new Map<string, Occupant[]>();
    const names = await namesIn(directory).catch((error: unknown) => (isAbsence(error) ? [] : Promise.reject(error)));
    for (const name of names) occupy(occupants, { name, bytesAt: join(directory, name) });
    this.#directories.set(directory, occupants);
    return occupants;
  }

  async #areIdentical(first: string, second: string): Promise<boolean> {
    const [a, b] = await Promise.all([look(first), look(second)]);
    if (!a?.isFile() || !b?.isFile() || a.size !== b.size || isPlaceholder(first, a) || isPlaceholder(second, b))
      return false;
    return (await hashFile(first, this.#signal)) === (await hashFile(second, this.#signal));
  }
}

function occupy(occupants: Map<string, Occupant[]>, occupant: Occupant): void {
  for (const key of keysOf(occupant.name)) occupants.set(key, [...(occupants.get(key) ?? []), occupant]);
}

/** `IMG.jpg.xmp` is found under `img`, `img.jpg` and `img.jpg.xmp`. */
function keysOf(name: string): string[] {
  const parts = folded(name).split('.');
  return parts.map((_, last) => parts.slice(0, last + 1).join('.'));
}
