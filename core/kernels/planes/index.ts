// Work on pictures as planes of 8-bit samples: luma, two of chroma, and alpha.
export { plan } from '../resize/index';
export { compareBlocks, prepareTransform, transformBlocks } from './blocks';
export { resamplePlane, splitRows, turnPlane } from './samples';
