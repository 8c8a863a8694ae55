/** Contents can wait to be read again, and the reasons of skipped files become codes. */
export const OUTDATED_CONTENTS = `
CREATE INDEX contents_outdated ON contents (id) WHERE facts ->> 'outdated' IS NOT NULL;

-- skip_reason is now JSON: a code with its parameters.
UPDATE files SET skip_reason = '{"code":"skipped-earlier"}' WHERE skip_reason IS NOT NULL;
-- More formats are read, and more is noted of each file's companions.
UPDATE files SET changed_at = -1, companions_stamp = iif(companions_stamp IS NULL, NULL, '');

-- A file with a changed_at of -1 waits to be read by the current rules, and until then it is not marked.
CREATE TRIGGER file_read_again AFTER UPDATE OF changed_at ON files
WHEN (old.changed_at = -1) != (new.changed_at = -1) AND new.content_id IS NOT NULL
BEGIN INSERT INTO stale_contents VALUES (new.content_id) ON CONFLICT DO NOTHING; END;
`;
