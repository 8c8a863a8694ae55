// Comparing 128-bit hashes: of local features (core/features/packed.ts) and of vectors' cells (core/vlad/vector.ts).
export { matchFeatures } from './features';
export { scoreVectors } from './vectors';
