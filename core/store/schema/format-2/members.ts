/** Reasons become codes. The groups stay on show, and their automatic marks wait to be judged again. */
export const MEMBER_REASONS = `
ALTER TABLE members RENAME COLUMN reason TO reasons; -- JSON: a list of codes with their parameters
ALTER TABLE members ADD COLUMN kept TEXT; -- JSON: why a copy is not marked

UPDATE members SET reasons = '[{"code":"grouped-earlier"}]';
UPDATE members SET suggestion = 'keep', kept = '{"code":"needs-scan"}' WHERE suggestion = 'remove' AND NOT chosen;
UPDATE groups SET (marked, gain) = (
  SELECT count(*), coalesce(sum(size) FILTER (WHERE links = 1), 0) FROM members JOIN files ON files.id = file_id
  WHERE group_id = groups.id AND suggestion = 'remove'
);
INSERT OR IGNORE INTO stale_contents SELECT content_id FROM members JOIN files ON files.id = file_id;
`;
