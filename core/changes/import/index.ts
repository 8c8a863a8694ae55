// The steps of a check and an import, which most commands never load.
export { check } from '../../coverage/check.ts';
export { Report, thumbnailCache } from '../../coverage/report.ts';
export { copyIn, resultOf } from './copy.ts';
export { planImport } from './plan.ts';
export { recoverImports } from './recovery.ts';
export { archiveFolders, destinationFolder, readableFolder } from './route.ts';
