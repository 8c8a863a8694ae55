/**
 * A video is a content without a vector or a description. Until another has its size, its `hash` is a stand-in that
 * begins with "unread". Files that were no pictures are looked at again, since they may be videos.
 */
export const VIDEOS = `
CREATE INDEX videos_by_size ON contents (facts ->> 'bytes', hash) WHERE facts ->> 'format' = 'video';
UPDATE files SET changed_at = 0 WHERE content_id IS NULL;
`;
