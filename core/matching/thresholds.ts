// Every number that matching is tuned by, each with its reason. Levels are grey levels from 0 to 255, and shares run
// from 0 to 1. `npm run bench -- accuracy` measures a change. What it outdates goes in core/store/revisions.ts.

export const ALIGNMENT = {
  /** Spots that must agree to a pixel between versions of one capture. */
  minExact: 4,
  /** Spots that must agree roughly between shots of one scene. */
  minInliers: 10,
  /** The share of the frame that shots of one scene have in common at least. */
  minSpread: 0.1,
  /** A quick search that finds fewer is chance, unless the pictures have few features. */
  worthSearching: { sparse: 3, usual: 4 },
  /** With this many, a thorough search for more would change nothing. */
  plenty: 30,
  /** A picture with fewer features can't be relied on to align: sky, fog, darkness. */
  sparse: 120,
  /** The share of matches that must be exact. Perspective moves most of them between shots, and noise some. */
  rigid: { sameTones: 0.45, graded: 0.7 },
  /** The share of the frame by which alignment errs, when its spots spread over `wideSpread` of it or more. */
  error: 0.004,
  wideSpread: 1 / 3,
  /** Spots in a smaller share of the frame say no less about its corners. */
  narrowSpread: 1 / 150,
  /** A shift of this share of the frame is surely no error. */
  nearlyWhole: 0.02,
  /** The distance between the 8x8 layouts of copies. It is all that there is to go by for sparse pictures. */
  sameLayout: { sparse: 60, usual: 3 },
  /** In degrees: a watermark or an app's chrome is this upright in both pictures. */
  upright: 2,
};

export const THUMBNAILS = {
  /** Comparing below their resolution forgives their compression and their different sharpness. */
  scale: 0.75,
  /** The same for the part of the outer thumbnail that a crop covers. */
  outerScale: 0.85,
  /** In pixels: how far a border bleeds into the picture. */
  bleed: 1.5,
  /** Bilinear sampling aliases a source that is finer by more. */
  maxDensity: 1.3,
  /** Variances of a block: a thumbnail's own noise, one that shows something, and a decoder's filling or a page. */
  variance: { noise: 4, textured: 25, filling: 0.25, blank: 0.1 },
  /** A page or a screen has at least this share of blank blocks between its lines, as few photos have. */
  pageShare: 0.2,
  /** How far below 1 a block's correlation may fall: the better the worst quarter agrees, the less. */
  slack: { least: 0.06, most: 0.4, perDisagreement: 15, worstShare: 0.25 },
  /** The unexplained variance, for each unit of slack, below which a block has not changed. */
  changedVariance: 600,
  /** Compression and resizing move a block's mean by less. */
  sameTone: { luma: 2.2, chroma: 3 },
  /** A smooth block that moves by more shows something else. */
  otherTone: 20,
  /** The share of blocks in other tones that makes a grade: of those with a pattern, or of all. */
  gradedShare: { textured: 0.5, all: 0.3 },
  /** A grade leaves light and dark in the same places. */
  minToneCorrelation: 0.75,
  /** A curve flattens a block beyond the first level, when it was beyond the second. */
  clipped: { white: [235, 150], black: [15, 80] },
  /** Changed blocks in a patch that a strong curve explains. */
  curvedBlocks: 3,
  /** A block of more chroma is coloured. Black and white has under the first share of those, and colour the second. */
  colour: { level: 4, none: 0.002, some: 0.02 },
  /** The median correlation of one capture's blocks. Lower for a copy, which the files will settle. */
  minCorrelation: { edit: 0.85, copy: 0.7 },
  /** Fewer blocks with a pattern show nothing. */
  minAgreeing: 4,
  /** A change in a smaller share of the frame may be a mark or a blink, which only the files tell apart. */
  spotShare: 0.015,
  /** The cut of a cut-off file crosses up to this many rows of blocks. */
  cutRows: 3,
  /** Changed blocks up to this far apart are one patch, as the letters of a line are. */
  patchReach: 2,
  /** The share of the frame that something laid over it may hide: aside, and across the middle tenth. */
  maxOverlay: { aside: 0.35, central: 0.12, middle: 0.1 },
  /** Lettering multiplies a block's variance in one picture, and in most of a patch. Few blocks must show it clearly. */
  lettering: {
    ratio: { few: 8, many: 2, from: 4 },
    lead: { few: 0.7, many: 0.3, from: 8, onPage: 16 },
  },
  /** On a busy photo a banner adds few edges, but is a broad patch of other tones where much else agrees. */
  banner: { minShare: 0.04, minAgreeing: 0.4, edgeShare: 0.75 },
};

export const BORDER = {
  /** Points along each side. */
  samples: 48,
  /** In pixels from the inner frame's edge: clear of the ringing along it, and well into the border. */
  distances: { near: 2.5, far: 6.25 },
  /** Most of a side must be smooth, and must step, but a phone's chrome has lettering here and there. */
  most: 0.75,
  /** In levels. A horizon can lie along one side of a crop but not along all four, so fewer sides must be smoother. */
  maxRoughness: { allSides: 15, someSides: 6 },
  /** A border stops dead at the picture: by more than this, and so many times its roughness. */
  step: { least: 10, perRoughness: 3 },
};

/** What is measured on the files' 8x8 DCT. An order is the sum of a coefficient's two frequencies. */
export const SAMPLING = {
  /** Enough blocks to measure a share to a few percent, in strips all down the picture. */
  blocks: 2400,
  strips: 32,
  /** A smaller coefficient is mostly noise, and says nothing of a gain. */
  fitted: 4,
  /** Beyond this many times that, a coefficient counts for less: a sharpened edge has been clipped. */
  fittedRange: 4,
  /** A gain leans on its neighbour's with the weight of so many of the smallest such coefficients. */
  leaning: 2,
  /** Above this order, resampling filters alias too differently to predict a rounding. */
  roundedOrder: 6,
  /** Half a step, and a little for the values that lie exactly between two. */
  halfStep: 0.52,
  /** Beyond this many steps, a gain's error outweighs a step. */
  smallMultiple: 4,
  /** Within this of zero lies all that the other file has lost, which is no sign of steps. */
  lostMultiple: 0.25,
  /** The coarsest steps are taken first, until they give this many coefficients and half of all. */
  roundedCount: 1000,
  /** From this order on is detail, and below it the picture's structure. Grain shows from the other. */
  fineOrder: 3,
  grainOrder: 2,
  /** A coefficient is detail when it is this large, and this many steps: no rounding made it. */
  significant: { level: 10, steps: 1.5 },
  /** The other file lacks a detail when it has less than this share of it. */
  absentShare: 0.25,
  /** The shares of blocks that count as calm and as busy, and where among the calm ones grain is read. */
  calmShare: 0.25,
  busyShare: 0.15,
  calmQuantile: 0.7,
  /** Further from middle grey, black and white swallow grain. */
  midTones: 112,
  rippleRows: 32,
};

/** What counts as a difference between two files. A block's score is its gap beyond all allowances, over its contrast. */
export const DIFFERENCES = {
  /** A frequency's gap within this many times its root mean square is compression or resampling. */
  usualGaps: 1.5,
  /** Filters and sharpening err in proportion to contrast, so the gap is divided by this much of it, and this level. */
  contrastShare: 0.2,
  contrastFloor: 2,
  /** Resampling carries this share of a block's contrast into its neighbours. */
  spill: 0.35,
  /** A block differs when its score is above the floor and this many times the usual one. Chroma is coded coarsely. */
  floor: { luma: 0.6, chroma: 2.5 },
  timesUsual: 4,
  /** The usual score is the highest without this share of the blocks. */
  outlyingShare: 0.01,
  /** Two unrelated patterns score about 5. Under a higher limit they would pass, so the grid is halved, this often. */
  maxLimit: { luma: 3.5, chroma: 8 },
  halvings: 2,
  /** Tone is compared in cells of this many blocks a side, where a soft change adds up and noise cancels. */
  cellBlocks: 4,
  /** A cell's mean may move by this, half the mean's own step, and this share of its contrast. */
  cellShift: { luma: 2, chroma: 3, contrastShare: 0.1 },
  /** With more of the cells moved, or the mean of the whole frame by more, the tones were changed all over. */
  gradedShare: 0.1,
  frameShift: 1.5,
  /** At its own resolution, more of a page or a screen is blank. */
  pageShare: 0.5,
  /** Changes in more of the frame are no retouch. */
  retouchedShare: 0.05,
};

export const PROOFS = {
  /** Fewer coefficients show nothing. */
  minCount: 150,
  /**
   * A descendant with noise also predicts a rounding, but the better it does, the more it shows the comb. Each row
   * allows about a third of the comb that Gaussian noise leaves at that hit.
   */
  rounding: [
    { hit: 0.7, comb: 0 },
    { hit: 0.86, comb: 0.06 },
    { hit: 0.95, comb: 0.15 },
  ],
  /** The least hit where nothing was resampled or the other way can't be asked, and from an enlargement. */
  minHit: { plain: 0.8, enlarged: 0.86 },
  /** By how much the hit must beat the other way's. One of `exactHit` or more needs less. */
  lead: { usual: 0.35, exact: 0.1, exactHit: 0.95 },
  /**
   * With nearly equal steps on one grid, each file predicts the other's small coefficients, and only the source the
   * large ones. Finer steps than `minStep` drown in the rounding to 8 bits.
   */
  nearSteps: { minStep: 3, smallHit: 0.88, largeHit: 0.88, lead: 0.12 },
  /** A file this near to a JPEG's steps is that JPEG decoded, within one level. */
  export: { hit: 0.97, comb: 0.4, maxGap: 0.6 },
  detail: {
    minCount: 30,
    /**
     * The share of the finer file's detail that the other must lack, and how many times the level of what only the
     * other has. A file without known steps may hold its codec's noise. Beside a JPEG of its size, a converted file's
     * own noise counts as its detail, so less is asked.
     */
    usual: { share: 0.05, lead: 2 },
    unknownNoise: { share: 0.15, lead: 2 },
    converted: { share: 0.01, lead: 1.2, maxHit: 0.6 },
    /** Detail follows the picture's structure. Grain is as strong in its calm parts. */
    busyOverCalm: 1.4,
    /** More is sharpening. */
    maxGain: 1.15,
    /**
     * How much more of the finer file is unaccounted for than of the other. At one size that much is added noise, such
     * as dithering. Of a smaller file less is aliasing, which an enlargement's source would far exceed.
     */
    oneSided: 1.3,
  },
  /** A deeper ripple shows an enlargement: perhaps, which rules out the proof by detail, and surely. */
  ripple: { perhaps: 0.03, surely: 0.1 },
  /** At one size, a gain beyond this factor either way was made on purpose. */
  sharpened: 1.12,
  /**
   * The least correlation of two files' grain: `kept` where the finer one's steps are at most `keptSteps` of the
   * other's and it has `keptEnergy` as much grain, and otherwise `own` where it has `ownEnergy` of its own.
   */
  sharedGrain: { kept: 0.62, keptEnergy: 0.5, own: 0.25, ownEnergy: 0.7, keptSteps: 1.3, minCount: 40 },
  /** Files that differ in no more bytes than a few sectors hold, and this share, were one file once. */
  rot: { maxBytes: 16_384, maxShare: 0.05 },
};

/** Signs of which file came first, where there is no proof. They choose the keeper, and never mark. */
export const HINTS = {
  /**
   * The later file sits on the earlier one's steps. Within a factor of `nearSteps` both seem to, and more is asked. So
   * it is of a file that predicts them all but exactly: less is the chance fit of its own steps.
   */
  comb: { minHit: 0.5, minComb: 0.1, lead: 0.1, nearSteps: 2, nearLead: 0.3, whenExact: 0.4 },
  /** The earlier file predicts the later one's rounding well, and better than the other way. */
  rounding: { minHit: 0.7, lead: 0.15 },
  /** A larger file with so little detail of its own, which the smaller predicts so well, is an enlargement. */
  enlarged: { detail: 0.03, minHit: 0.55, maxGap: 2 },
  /** Sharpening adds less than this share of detail, so a file that lacks as much was softened. */
  softenedDetail: 0.08,
};
