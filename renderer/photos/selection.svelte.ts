import type { Handlers } from '../lib/commands.ts';
import { clamp } from '../lib/numbers.ts';
import { neighbour, type Row } from './rows.ts';

type Ids = Int32Array | number[];

/** The selected photo of a list that changes under it. Where the photo leaves, the one that takes its place follows. */
export class Selection {
  readonly #ids: () => Ids;
  #chosen = $state.raw<{ id?: number; place: number }>({ place: 0 });

  /** -1 in an empty list. */
  readonly index = $derived.by(() => {
    const { id, place } = this.#chosen;
    const found = id === undefined ? -1 : this.#ids().indexOf(id);
    return found >= 0 ? found : Math.min(place, this.total - 1);
  });
  readonly id = $derived.by((): number | undefined => this.#ids()[this.index]);
  readonly total = $derived.by(() => this.#ids().length);

  constructor(ids: () => Ids) {
    this.#ids = ids;
  }

  select(index: number): void {
    const place = clamp(index, 0, this.total - 1);
    this.#chosen = { id: this.#ids()[place], place };
  }

  /** Call it before the list changes: it holds on to the photo that is selected now, however it came to be. */
  hold(): void {
    this.select(this.index);
  }
}

/** The keys that move through a grid. */
export function gridCommands(
  selection: Selection,
  grid: { rows(): Row[]; rowsOnScreen(): number; goTo(index: number): void },
): Handlers {
  const byRows = (steps: number): void => grid.goTo(neighbour(grid.rows(), selection.index, steps));
  return {
    previous: () => grid.goTo(selection.index - 1),
    next: () => grid.goTo(selection.index + 1),
    up: () => byRows(-1),
    down: () => byRows(1),
    pageUp: () => byRows(-Math.max(1, grid.rowsOnScreen())),
    pageDown: () => byRows(Math.max(1, grid.rowsOnScreen())),
    first: () => grid.goTo(0),
    last: () => grid.goTo(selection.total - 1),
  };
}
