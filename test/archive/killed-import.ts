// Runs an import, or without folders undoes one, and dies by SIGKILL at its Nth write: LIBRARY N [FROM INTO]
import { openLibrary } from '../../core/library.ts';
import { fault, withHooks } from '../removal/faults.ts';

const [file, at, from, into] = process.argv.slice(2);
const library = await openLibrary({ file, trash: async () => undefined });
await withHooks<unknown>([fault('kill', Number(at))], () =>
  from ? library.archive.import({ from, into }) : library.removal.undo(),
);
await library.close();
