import { UserError } from '../errors.ts';
import type { Extractor } from './extractor.ts';

export function loadOpenCvSift(): Extractor {
  throw new UserError('The OpenCV extractor is not installed. Run `npm run setup:opencv` to build it.');
}
