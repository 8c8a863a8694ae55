import { Command } from 'commander';
import { mkdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { benchAccuracy, benchSearch } from './accuracy.ts';
import { benchCheck, benchOverlaps } from './archive.ts';
import { benchCodecs } from './codecs.ts';
import { benchBursts } from './bursts.ts';
import { benchHeic } from './heic.ts';
import { benchLargeLibrary } from './large-library.ts';
import { benchRecall } from './recall.ts';
import { benchGrowth, benchScan } from './scans.ts';

const program = new Command('npm run bench --')
  .description('Measures Twinlens. Run `npm run build` first, and nothing else meanwhile.')
  .option('--work <folder>', 'for generated pictures and libraries, which are kept', join(tmpdir(), 'twinlens-bench'));

function work() {
  mkdirSync(program.opts().work, { recursive: true });
  return realpathSync(program.opts().work);
}

program
  .command('scan <folder>')
  .description('the first scan of your own photos')
  .option('--runs <count>', 'the median of this many', Number, 3)
  .option('--czkawka', 'also time czkawka_cli, which must be on the PATH')
  .option('--workers', 'also time the scan with one worker')
  .action((folder, options) => benchScan(work(), resolve(folder), options));
program
  .command('heic <folder>')
  .description('the first scan of your own HEIC files through their thumbnails, against decoding them whole')
  .action((folder) => benchHeic(work(), resolve(folder)));
program
  .command('codecs <folder>')
  .description("what Twinlens's own JPEG decoder and thumbnail encoder each save over wasm-vips, on your own photos")
  .action((folder) => benchCodecs(resolve(folder)));
program
  .command('growth')
  .description('the first scan of 20,000 generated pictures against 2,000')
  .action(() => benchGrowth(work()));
program
  .command('library <photos>')
  .description('commands, search and new photos in a library of this many generated records')
  .action((photos) => benchLargeLibrary(work(), Number(photos)));
program
  .command('accuracy <folder> [others...]')
  .description('copies and edits made from your own distinct photos, among those of the other folders')
  .option(
    '--full-size',
    'exports, enlargements and retouches of the files as they are, in place of small copies and edits',
  )
  .action((folder, others, options) => benchAccuracy(work(), realpathSync(folder), others, options));
program
  .command('recall <folder> <others...>')
  .description('whether versions of your own photos find them among collages of the other folders, by each index')
  .option('--photos <count>', 'the size of the largest library', Number, 200_000)
  .action((folder, others, options) => benchRecall(work(), folder, others, options));
program
  .command('search <folder>')
  .description('search among your own photos, with one subfolder for each scene')
  .action((folder) => benchSearch(work(), realpathSync(folder)));
program
  .command('check [files]')
  .description('check of this many identical 12 MP files (1,000), against hashing both sides')
  .action((files = 1000) => benchCheck(work(), Number(files)));
program
  .command('overlaps [photos]')
  .description('overlaps in a library of this many generated records (200,000)')
  .action((photos = 200_000) => benchOverlaps(work(), Number(photos)));
program
  .command('bursts [folder]')
  .description('how often the suggested shot is the good one, in bursts made from generated pictures or your own')
  .option('--bursts <count>', 'how many of each strength', Number, 100)
  .action(benchBursts);

await program.parseAsync();
