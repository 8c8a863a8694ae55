import { cubicOut } from 'svelte/easing';
import { prefersReducedMotion, Tween } from 'svelte/motion';
import type { Rectangle } from '../lib/api.ts';
import type { Handlers } from '../lib/commands.ts';
import { clamp } from '../lib/numbers.ts';

interface Point {
  x: number;
  y: number;
}

/** The point of the world in the middle of a pane, and the CSS pixels that one of its pixels takes. */
interface View extends Point {
  scale: number;
}

const MAX_SCALE = 16;
const ZOOM_STEP = 1.6;
const PAN_STEP = 120;

/** Zoom and pan. Panes that share one are linked. */
export class Viewport {
  /** The size of a pane. */
  width = $state(0);
  height = $state(0);
  /** Where the pointer is, in any of the panes. */
  pointer = $state.raw<Point>();

  readonly #bounds: () => Rectangle;
  readonly #margin: number;
  /** Nothing while the whole is fitted, so that it stays fitted when the window or the photo changes. */
  #chosen = $state.raw<View>();
  #from = $state.raw<View>();
  readonly #glide = new Tween(1, { easing: cubicOut });

  readonly #fitted = $derived.by(() => this.#framing(this.#bounds()));
  readonly #target = $derived(this.#chosen ?? this.#fitted);
  readonly #view = $derived.by((): View => {
    const [from, to, part] = [this.#from ?? this.#target, this.#target, this.#glide.current];
    const mix = (start: number, end: number): number => start + (end - start) * part;
    return { x: mix(from.x, to.x), y: mix(from.y, to.y), scale: 1 / mix(1 / from.scale, 1 / to.scale) };
  });

  readonly zoomed = $derived(this.#chosen !== undefined);
  /** Screen pixels to a pixel of the world: 1 is actual size. */
  readonly zoom = $derived(this.#target.scale * devicePixelRatio);
  /** From the world to a pane. */
  readonly matrix = $derived(
    new DOMMatrix()
      .translate(this.width / 2, this.height / 2)
      .scale(this.#view.scale)
      .translate(-this.#view.x, -this.#view.y),
  );

  readonly commands: Handlers = {
    zoomIn: () => this.zoomBy(ZOOM_STEP, undefined, true),
    zoomOut: () => this.zoomBy(1 / ZOOM_STEP, undefined, true),
    toggleZoom: () => this.toggle(this.pointer),
    panLeft: () => this.panBy(PAN_STEP, 0, true),
    panRight: () => this.panBy(-PAN_STEP, 0, true),
    panUp: () => this.panBy(0, PAN_STEP, true),
    panDown: () => this.panBy(0, -PAN_STEP, true),
  };

  constructor(bounds: () => Rectangle, margin = 16) {
    this.#margin = margin;
    this.#bounds = bounds;
  }

  get bounds(): Rectangle {
    return this.#bounds();
  }

  fit(smoothly = false): void {
    this.#go(undefined, smoothly);
  }

  show(area: Rectangle): void {
    this.#go(this.#framing(area), true);
  }

  /** Between fitted and actual size. A photo that fits at about its actual size is enlarged. */
  toggle(at?: Point): void {
    if (this.zoomed) this.fit(true);
    else this.zoomBy(this.zoom < 0.8 ? 1 / this.zoom : 2.5, at, true);
  }

  /** The spot under `at` stays where it is. */
  zoomBy(factor: number, at: Point = { x: this.width / 2, y: this.height / 2 }, smoothly = false): void {
    const { x, y, scale } = this.#target;
    const next = Math.min(scale * factor, Math.max(MAX_SCALE, this.#fitted.scale * 4));
    const drift = 1 / scale - 1 / next;
    this.#go(
      { x: x + (at.x - this.width / 2) * drift, y: y + (at.y - this.height / 2) * drift, scale: next },
      smoothly,
    );
  }

  panBy(right: number, down: number, smoothly = false): void {
    const { x, y, scale } = this.#target;
    this.#go({ x: x - right / scale, y: y - down / scale, scale }, smoothly);
  }

  #framing({ x, y, width, height }: Rectangle): View {
    const scale = Math.min((this.width - 2 * this.#margin) / width, (this.height - 2 * this.#margin) / height);
    return { x: x + width / 2, y: y + height / 2, scale: Math.max(scale, 1e-4) };
  }

  #go(view: View | undefined, smoothly: boolean): void {
    this.#from = smoothly && !prefersReducedMotion.current ? this.#view : undefined;
    this.#chosen = view && view.scale > this.#fitted.scale * 1.001 ? this.#confined(view) : undefined;
    if (!this.#from) return;
    void this.#glide.set(0, { duration: 0 });
    void this.#glide.set(1, { duration: 180 });
  }

  /** Keeps the photo from being dragged out of the pane. */
  #confined({ x, y, scale }: View): View {
    const { width, height } = this.#bounds();
    const within = (value: number, middle: number, extent: number, pane: number): number => {
      const play = Math.max(0, extent / 2 - (pane / 2 - this.#margin) / scale);
      return clamp(value, middle - play, middle + play);
    };
    return {
      x: within(x, this.#fitted.x, width, this.width),
      y: within(y, this.#fitted.y, height, this.height),
      scale,
    };
  }
}
