/** Returns numbers from 0 up to 1. */
export type Random = () => number;

/** A counter through MurmurHash3's finaliser: the same seed gives the same numbers on every machine. */
export function seededRandom(seed: number): Random {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
