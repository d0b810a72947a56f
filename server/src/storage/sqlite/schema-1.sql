CREATE TABLE players (
    key     TEXT PRIMARY KEY,     -- the name, folded for comparing
    name    TEXT NOT NULL,
    token   BLOB NOT NULL UNIQUE, -- its hash
    guest   INTEGER NOT NULL,
    bot     INTEGER NOT NULL,
    seen_at INTEGER NOT NULL
) STRICT;

CREATE TABLE bans (target TEXT PRIMARY KEY) STRICT;

CREATE TABLE runs (
    id         INTEGER PRIMARY KEY,
    key        TEXT NOT NULL,
    name       TEXT NOT NULL,
    listed     INTEGER NOT NULL,
    lock       BLOB,
    started_at INTEGER NOT NULL,
    ended_at   INTEGER
) STRICT;
CREATE UNIQUE INDEX unfinished_runs ON runs (key) WHERE ended_at IS NULL;

-- One row for each hero; its rowid orders a player's heroes by when they joined.
CREATE TABLE members (
    run    INTEGER NOT NULL,
    number INTEGER NOT NULL, -- of the input by which it joined
    player TEXT NOT NULL,
    ending TEXT,             -- its `ended` message
    UNIQUE (run, number)
) STRICT;
CREATE INDEX members_by_player ON members (player);

CREATE TABLE segments (
    run          INTEGER NOT NULL,
    first        INTEGER NOT NULL,
    sim_version  INTEGER NOT NULL,
    release      TEXT NOT NULL,
    hash         BLOB NOT NULL,
    closing_hash BLOB,
    checkpoint   BLOB NOT NULL,
    PRIMARY KEY (run, first)
) STRICT;

CREATE TABLE journal (
    run         INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    input       TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,
    PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER forget_run AFTER DELETE ON runs BEGIN
    DELETE FROM members WHERE run = old.id;
    DELETE FROM segments WHERE run = old.id;
    DELETE FROM journal WHERE run = old.id;
END;
