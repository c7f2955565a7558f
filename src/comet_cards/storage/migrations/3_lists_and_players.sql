-- A device's list of games is read from one index, a page at a time. The triggers keep that index true.
ALTER TABLE members ADD COLUMN played REAL;
ALTER TABLE members ADD COLUMN over INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
CREATE VIEW progress AS SELECT
    id,
    coalesce((SELECT made FROM moves WHERE match_id = id ORDER BY number DESC LIMIT 1), updated) AS played,
    code = '' OR CASE WHEN json_valid(summary) THEN json_extract(summary, '$.winners[0]') END IS NOT NULL AS over
FROM matches;
UPDATE members SET (played, over) = (SELECT played, over FROM progress WHERE id = match_id)
WHERE match_id IN (SELECT id FROM matches);
CREATE INDEX members_by_played ON members (device, removed, over, played, seat);
CREATE TRIGGER member_added AFTER INSERT ON members WHEN EXISTS (SELECT 1 FROM matches WHERE id = new.match_id) BEGIN
    UPDATE members SET (played, over) = (SELECT played, over FROM progress WHERE id = match_id)
    WHERE device = new.device AND match_id = new.match_id;
END;
CREATE TRIGGER match_added AFTER INSERT ON matches BEGIN
    UPDATE members SET (played, over) = (SELECT played, over FROM progress WHERE id = new.id) WHERE match_id = new.id;
END;
CREATE TRIGGER match_changed AFTER UPDATE ON matches BEGIN
    UPDATE members SET played = new.updated, over = (SELECT over FROM progress WHERE id = new.id)
    WHERE match_id = new.id;
END;
-- A move rewrites the index only if it changes the order of a list, or its time by a minute.
CREATE TRIGGER move_added AFTER INSERT ON moves WHEN new.made IS NOT NULL BEGIN
    UPDATE members SET played = new.made WHERE match_id = new.match_id AND (
        played IS NULL OR abs(new.made - played) >= 60 OR EXISTS (
            SELECT 1 FROM members AS other
            WHERE other.device = members.device AND other.removed = 0 AND other.over IN (0, 1)
            AND other.played >= members.played AND other.match_id != members.match_id
        )
    );
END;
CREATE INDEX tries_by_match ON tries (device, CASE WHEN json_valid(try) THEN json_extract(try, '$.match_id') END);

-- The points that a round lost to each idea. An earlier round with a mistake is reviewed again to find them.
ALTER TABLE reviews ADD COLUMN ideas TEXT;
UPDATE reviews SET ideas = '{}' WHERE points_lost = 0;

-- What a repair could not recover, until the device has been told.
CREATE TABLE losses (
    device TEXT NOT NULL, kind TEXT NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (device, kind)
) WITHOUT ROWID;

-- Which device played which seat in each finished round, counted from 0.
CREATE TABLE played (
    match_id TEXT NOT NULL, round INTEGER NOT NULL, seat INTEGER NOT NULL, device TEXT NOT NULL,
    PRIMARY KEY (match_id, round, seat)
) WITHOUT ROWID;

-- A try that was made on another device, and restored beside the one that counts. Their places begin at 1.
CREATE TABLE parted_tries (
    device TEXT NOT NULL, key TEXT NOT NULL, place INTEGER NOT NULL, try TEXT NOT NULL, PRIMARY KEY (device, key, place)
);
