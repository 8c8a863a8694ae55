// Runs an import, and dies by SIGKILL at its Nth write: LIBRARY FROM INTO N
import { openLibrary } from '../../core/library.ts';
import { fault, withHooks } from '../removal/faults.ts';

const [file, from, into, at] = process.argv.slice(2);
const library = await openLibrary({ file, trash: async () => undefined });
await withHooks([fault('kill', Number(at))], () => library.archive.import({ from, into }));
await library.close();
