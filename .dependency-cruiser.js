// The order of the layers, which docs/architecture.md explains. A folder may import only from those before it.
const LAYERS = {
  core: [
    'model',
    'basics',
    'disk',
    'workers',
    'kernels',
    'imaging',
    'features',
    'vlad',
    'grouping',
    'store',
    'matching',
    'search',
    'review',
    'folders',
    'scan',
    'coverage',
    'changes',
  ],
  renderer: [
    'lib',
    'components',
    'compare',
    'photos',
    'search',
    'review',
    'removed',
    'archive',
    'skipped',
    'settings',
    'frame',
  ],
};

const never = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

function layered(top, folders) {
  return folders.map((folder, place) =>
    never(`${top}/${folder} imports only from the layers before it`, `^${top}/${folder}/`, {
      path: `^${top}/`,
      pathNot: `^${top}/(${folders.slice(0, place + 1).join('|')})/`,
    }),
  );
}

const SOURCE = '^(core|cli|electron|renderer|build|test)/';
const ELECTRON = 'node_modules/electron[-/]';

export default {
  forbidden: [
    ...Object.entries(LAYERS).flatMap(([top, folders]) => layered(top, folders)),
    never('the core stands alone', '^core/', { path: `${SOURCE}|${ELECTRON}|/svelte/`, pathNot: '^core/' }),
    never('the model imports nothing', '^core/model/', { pathNot: '^core/model/' }),
    never('the command line calls core/library.ts', '^cli/', {
      path: `${SOURCE}|${ELECTRON}`,
      pathNot: '^(cli/|core/(library\\.ts|model/))',
    }),
    // The library runs in a thread. The small modules spare the main process from loading it as well.
    never('the app calls core/library.ts', '^electron/', {
      path: SOURCE,
      pathNot: '^(electron/|core/(model/|(library|settings|basics/errors|imaging/formats)\\.ts))',
    }),
    never('the window knows only the contract and the model', '^renderer/', {
      path: `${SOURCE}|${ELECTRON}`,
      pathNot: '^(renderer/|electron/contract\\.ts|core/model/|build/icons/)',
    }),
    never('the window has no Node', '^renderer/', { dependencyTypes: ['core'] }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
