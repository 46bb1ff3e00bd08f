-- From format 1 of the store to format 2.

-- A row for each listed game that is finished, with what it is searched by.
CREATE TABLE library (
  number INTEGER PRIMARY KEY,
  game TEXT NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
  profile INTEGER NOT NULL,
  -- Whether its mistakes have been made into exercises.
  searched INTEGER NOT NULL DEFAULT 0,
  -- The version of its digest.
  digested INTEGER NOT NULL DEFAULT 0,
  accuracy REAL,
  played TEXT NOT NULL DEFAULT '',
  source TEXT,
  is_white INTEGER,
  half_points INTEGER,
  speed TEXT,
  date TEXT,
  player TEXT,
  opponent TEXT,
  family TEXT,
  opening TEXT,
  pool TEXT,
  rating INTEGER,
  level INTEGER,
  -- NULL until the application has filled in the row.
  hash TEXT,
  -- Keeps two copies of the program from importing one game at the same time.
  arrival INTEGER,
  identity TEXT,
  -- A line for each: its name, a tab and its ply.
  findings TEXT NOT NULL DEFAULT '',
  moves TEXT,
  positions BLOB
) STRICT;
CREATE INDEX library_played ON library (profile, played);
CREATE INDEX library_digested ON library (profile, digested, played);
CREATE INDEX library_own ON library (profile, player, searched) WHERE is_white IS NOT NULL;
CREATE INDEX library_rated ON library (profile, pool, speed, date, played, rating, level) WHERE rating IS NOT NULL;
CREATE UNIQUE INDEX library_hash ON library (hash, profile, arrival);

CREATE TABLE digests (
  game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
  digest TEXT NOT NULL
) STRICT;

INSERT INTO library (game, profile, searched)
  SELECT id, profile, EXISTS (SELECT 1 FROM results WHERE game = id AND searched)
  FROM games WHERE listed AND finished ORDER BY touched;
ALTER TABLE results DROP COLUMN searched;

-- In JSON. Without it, a card that has been tried goes by its streak.
ALTER TABLE cards ADD memory TEXT;
