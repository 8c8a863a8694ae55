// ICC profiles of three curves and a matrix (ICC.1:2010, F.3): sRGB, Display P3, Adobe RGB, and so nearly every
// phone's and camera's. wasm-vips rebuilds its transform for each picture, which takes as long as decoding 12 MP.
import type { Pixels } from '../model/picture.ts';

/** From XYZ under D50 to linear sRGB. */
const FROM_XYZ = [
  [3.134186, -1.617209, -0.490694],
  [-0.978749, 1.91613, 0.033433],
  [0.071964, -0.228994, 1.405754],
];
const STEPS = 8191;
const ENCODED = new Uint8Array(STEPS + 1).map((_, step) => {
  const light = step / STEPS;
  return Math.round(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055));
});

function fixedAt(tag: Buffer, index: number): number {
  return tag.readInt32BE(8 + 4 * index) / 65_536;
}

/** From a level in [0, 1] to light. */
function curveOf(tag: Buffer): (level: number) => number {
  if (tag.toString('latin1', 0, 4) === 'para') {
    const count = [1, 3, 4, 5, 7][tag.readUInt16BE(8)];
    if (!count) throw new RangeError('Unknown kind of curve');
    const [gamma, a = 1, b = 0, c = 0, d = 0, e = 0, f = 0] = Array.from({ length: count }, (_, n) =>
      fixedAt(tag, n + 1),
    );
    const power = (level: number): number => Math.max(0, a * level + b) ** gamma;
    return (level) => (count < 5 ? power(level) + c : level < d ? c * level + f : power(level) + e);
  }
  const last = tag.readUInt32BE(8) - 1;
  if (last < 1) return (level) => level ** (last ? 1 : tag.readUInt16BE(12) / 256);
  return (level) => {
    const below = Math.min(Math.floor(level * last), last - 1);
    const [low, high] = [tag.readUInt16BE(12 + 2 * below), tag.readUInt16BE(14 + 2 * below)];
    return (low + (high - low) * (level * last - below)) / 65_535;
  };
}

export class MatrixProfile {
  /** For each channel and level, what it adds to linear sRGB's red, green and blue. */
  private readonly shares = new Int32Array(3 * 256 * 3);

  private constructor(tags: Map<string, Buffer>) {
    const tag = (name: string): Buffer => tags.get(name) ?? Buffer.alloc(0);
    for (const [channel, name] of ['r', 'g', 'b'].entries()) {
      const curve = curveOf(tag(`${name}TRC`));
      const primary = FROM_XYZ.map((row) => row.reduce((sum, by, n) => sum + by * fixedAt(tag(`${name}XYZ`), n), 0));
      for (let level = 0; level < 256; level++) {
        const light = curve(level / 255) * STEPS;
        for (let out = 0; out < 3; out++)
          this.shares[3 * (256 * channel + level) + out] = Math.round(light * primary[out]);
      }
    }
  }

  /** Undefined for a profile of any other kind, or a broken one. */
  static read(profile: Buffer): MatrixProfile | undefined {
    if (profile.toString('latin1', 16, 24) !== 'RGB XYZ ') return undefined;
    try {
      const tags = new Map<string, Buffer>();
      for (let at = 132, end = at + 12 * profile.readUInt32BE(128); at < end; at += 12) {
        tags.set(profile.toString('latin1', at, at + 4), profile.subarray(profile.readUInt32BE(at + 4)));
      }
      return tags.has('A2B0') ? undefined : new MatrixProfile(tags);
    } catch {
      return undefined; // a tag is missing, or reaches past the end
    }
  }

  toSrgb({ width, height, data: from }: Pixels): Pixels {
    const { shares } = this;
    const data = new Uint8Array(from.length);
    for (let at = 0; at < from.length; at += 3) {
      const red = 3 * from[at];
      const green = 3 * (256 + from[at + 1]);
      const blue = 3 * (512 + from[at + 2]);
      for (let out = 0; out < 3; out++) {
        const light = shares[red + out] + shares[green + out] + shares[blue + out];
        data[at + out] = ENCODED[light < 0 ? 0 : light > STEPS ? STEPS : light];
      }
    }
    return { width, height, data };
  }
}
