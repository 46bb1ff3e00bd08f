-- Format 1 of the store. docs/storage.md describes it.

CREATE TABLE profiles (
  -- Never used again, so that a tab of a removed profile cannot act for a new one.
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  preferences TEXT
) STRICT;

CREATE TABLE games (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  -- Counts the changes to all games, since the time of day can go back.
  touched INTEGER NOT NULL,
  listed INTEGER NOT NULL,
  finished INTEGER NOT NULL,
  used_ms INTEGER NOT NULL,
  state TEXT NOT NULL,
  pgn TEXT NOT NULL
) STRICT;
CREATE INDEX games_listed ON games (profile, listed, finished, touched DESC);
CREATE INDEX games_touched ON games (touched);

CREATE TABLE reviews (
  game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
  version INTEGER NOT NULL,
  verdicts TEXT NOT NULL
) STRICT;

-- The rating and the badges follow from these, in this order. They outlast their games.
CREATE TABLE results (
  number INTEGER PRIMARY KEY,
  game TEXT NOT NULL UNIQUE,
  profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  date TEXT NOT NULL,
  opponent TEXT NOT NULL,
  opponent_name TEXT NOT NULL,
  opponent_rating INTEGER,
  is_white INTEGER NOT NULL,
  half_points INTEGER NOT NULL,
  rated INTEGER NOT NULL,
  searched INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE cards (
  number INTEGER PRIMARY KEY,
  profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  position TEXT NOT NULL,
  pgn TEXT NOT NULL,
  due TEXT,
  failures INTEGER NOT NULL,
  streak INTEGER NOT NULL,
  UNIQUE (profile, position)
) STRICT;

CREATE TABLE documents (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  kind TEXT NOT NULL,
  revision INTEGER NOT NULL,
  state TEXT NOT NULL
) STRICT;

CREATE TABLE contents (
  document TEXT PRIMARY KEY REFERENCES documents (id) ON DELETE CASCADE,
  content BLOB NOT NULL
) STRICT;

-- What has been taken in from the files of releases before 0.2.
CREATE TABLE adopted (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
