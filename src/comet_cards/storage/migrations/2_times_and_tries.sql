ALTER TABLE moves ADD COLUMN made REAL;
CREATE TABLE tries (device TEXT NOT NULL, key TEXT NOT NULL, try TEXT NOT NULL, PRIMARY KEY (device, key));
CREATE INDEX tries_by_key ON tries (key);
CREATE TABLE pars (
    day TEXT NOT NULL, round INTEGER NOT NULL, moves BLOB NOT NULL, points INTEGER NOT NULL, PRIMARY KEY (day, round)
) WITHOUT ROWID;
ALTER TABLE reviews ADD COLUMN comparison TEXT;
