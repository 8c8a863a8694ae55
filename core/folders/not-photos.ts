// Files and folders that hold pictures, but not ones that are the user's to tidy.
import { RECENTLY_REMOVED } from '../disk/paths.ts';

/** Other programs' libraries, which break when a file leaves them. */
const MANAGED = /\.(photoslibrary|photolibrary|migratedphotolibrary|aplibrary|lrlibrary|lrdata|cocatalog)$/i;
/** Applications and documents that macOS shows as one file. */
const PACKAGES = /\.(app|framework|fcpbundle|imovielibrary|rtfd)$/;
const TRASH = /^(\.Trash.*|\$RECYCLE\.BIN|RECYCLER|#recycle|@Recycle|\.dtrash)$/is;
const SYSTEM = /^(System Volume Information|lost\+found|\.Spotlight-V100|\.fseventsd|\.TemporaryItems|__MACOSX)$/;
const PREVIEWS = /^(@eaDir|\.@__thumb|\.thumbnails|\.cache|\.AppleDouble|\._.*)$/s;
/** What a move across drives leaves until it is verified. */
const PARTIAL = /^\.twinlens-.*\.partial$/;
const VERSIONS =
  /^(#snapshot|\.snapshots?|\.zfs|\.stversions|\.git|\.hg|\.svn|Backups\.backupdb|\.DocumentRevisions-V100)$/;

/** Whether a folder of this name must never be looked into, even when asked. */
export function isManaged(name: string): boolean {
  return name === RECENTLY_REMOVED || MANAGED.test(name);
}

export function isNotPhotos(name: string): boolean {
  return (
    isManaged(name) || [PACKAGES, TRASH, SYSTEM, PREVIEWS, PARTIAL, VERSIONS].some((pattern) => pattern.test(name))
  );
}
