/** `rtrim` strips every character but the separator, which leaves the folder. Only Windows' paths start otherwise. */
const NAME = `substr(path, 1 + length(rtrim(path, replace(path, iif(path GLOB '/*', '/', '\\'), ''))))`;

const list = (files: string): string => `
  INSERT INTO listing
  SELECT substr(date, 1, 7), date, files.id, lower(${NAME}), facts ->> 'format', facts ->> '$.metadata.camera', path
  FROM files JOIN contents ON contents.id = content_id WHERE ${files};`;

const UNLIST_OLD = 'DELETE FROM listing WHERE (month, date, file_id) = (substr(old.date, 1, 7), old.date, old.id);';

/** What All photos filters by, in its order, so that a filter reads one narrow table and parses no JSON. */
export const LISTING = `
CREATE TABLE listing (
  month TEXT NOT NULL,
  date TEXT NOT NULL,
  file_id INTEGER NOT NULL,
  name TEXT NOT NULL, -- with its ASCII letters in lower case
  format TEXT,
  camera TEXT,
  path TEXT NOT NULL,
  PRIMARY KEY (month, date, file_id)
) WITHOUT ROWID;
CREATE INDEX listing_by_camera ON listing (camera);
CREATE INDEX listing_by_format ON listing (format);
${list('true')}

CREATE TRIGGER listing_added AFTER INSERT ON files BEGIN ${list('files.id = new.id')} END;
CREATE TRIGGER listing_deleted AFTER DELETE ON files BEGIN ${UNLIST_OLD} END;
CREATE TRIGGER listing_changed AFTER UPDATE OF path, date, content_id ON files
WHEN (old.path, old.date, old.content_id) IS NOT (new.path, new.date, new.content_id)
BEGIN ${UNLIST_OLD} ${list('files.id = new.id')} END;
CREATE TRIGGER listing_described AFTER UPDATE OF facts ON contents BEGIN
  DELETE FROM listing
  WHERE (month, date, file_id) IN (SELECT substr(date, 1, 7), date, id FROM files WHERE content_id = new.id);
  ${list('content_id = new.id')}
END;
`;
