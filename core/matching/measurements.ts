export interface Rounding {
  count: number;
  hit: number;
  comb: number;
  large: number;
  largeHit: number;
}
export interface Prediction {
  gain: number;
  rounding?: Rounding;
  plainRounding?: Rounding;
  detail: { count: number; share: number; level: number; inCalm: number; inBusy: number };
  grain: { count: number; shared: number; other: number };
  ripple: number;
}
