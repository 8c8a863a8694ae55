// The inner loops of SIFT (Lowe, "Distinctive image features from scale-invariant keypoints", 2004).
// core/features/sift.ts owns the buffers and drives these.
export { blur, halve, toGrey } from './scale-space';
export { detect } from './detection';
export { describe, orient } from './description';
