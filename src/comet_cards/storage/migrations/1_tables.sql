CREATE TABLE tables (code TEXT PRIMARY KEY, state TEXT NOT NULL, match_id TEXT, updated REAL NOT NULL);
CREATE TABLE matches (
    id TEXT PRIMARY KEY, code TEXT NOT NULL, record TEXT NOT NULL, summary TEXT NOT NULL, updated REAL NOT NULL
);
CREATE TABLE moves (
    match_id TEXT NOT NULL, number INTEGER NOT NULL, move TEXT NOT NULL, PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
CREATE TABLE members (
    device TEXT NOT NULL, match_id TEXT NOT NULL, seat INTEGER, PRIMARY KEY (device, match_id)
) WITHOUT ROWID;
CREATE TABLE reviews (
    match_id TEXT NOT NULL, round INTEGER NOT NULL, seat INTEGER NOT NULL,
    decisions INTEGER NOT NULL, points_lost REAL NOT NULL, PRIMARY KEY (match_id, round, seat)
) WITHOUT ROWID;
CREATE TABLE pads (code TEXT PRIMARY KEY, keeper TEXT NOT NULL, sheet TEXT NOT NULL, updated REAL NOT NULL);
CREATE INDEX members_by_match ON members (match_id);
CREATE INDEX pads_by_keeper ON pads (keeper);
