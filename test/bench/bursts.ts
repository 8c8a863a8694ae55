// How often the suggested shot is the good one, in bursts whose other frames each have a known fault.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeAt, fitWithin, looksLikePicture, readFacts, type Pixels } from '../../core/imaging/index.ts';
import { burstOf, faultOfSuggested, STRENGTHS } from '../support/bursts.ts';
import { scene } from '../support/pictures.ts';

/** The measure was tuned on seeds below 100. */
const FIRST_SEED = 1000;

export async function benchBursts(folder: string | undefined, { bursts }: { bursts: number }) {
  const photos: Pixels[] = [];
  for (const name of folder ? readdirSync(folder).filter(looksLikePicture).slice(0, bursts) : []) {
    const bytes = readFileSync(join(folder as string, name));
    photos.push(await decodeAt(bytes, fitWithin(await readFacts(bytes), 1280)));
  }
  for (const [name, strength] of Object.entries(STRENGTHS)) {
    const faults = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + bursts; seed++) {
      const picture = folder ? photos[seed % photos.length] : scene(seed, { width: 1280, height: 960 });
      faults.push(await faultOfSuggested(await burstOf(picture, seed, strength)));
    }
    const { none = [], ...wrong } = Object.groupBy(faults, (fault) => fault);
    const errors = Object.entries(wrong).map(([fault, some]) => `${fault} ${some?.length}`);
    console.log(
      `With ${name} blur: right in ${none.length} of ${bursts}. Chosen wrongly: ${errors.join(', ') || 'none'}`,
    );
  }
}
