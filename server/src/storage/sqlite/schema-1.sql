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
CREATE INDEX finished_runs ON runs (ended_at);

-- One row for each hero; its rowid orders a player's heroes by when they joined.
CREATE TABLE members (
    run    INTEGER NOT NULL,
    number INTEGER NOT NULL, -- of the input by which it joined
    player TEXT NOT NULL,
    ending TEXT,             -- its `ended` message
    UNIQUE (run, number)
) STRICT;
CREATE INDEX members_by_player ON members (player);

-- A segment and its journal go once they have been rendered into reels.
CREATE TABLE segments (
    run          INTEGER NOT NULL,
    first        INTEGER NOT NULL,
    sim_version  INTEGER NOT NULL,
    release      TEXT NOT NULL,
    hash         BLOB NOT NULL,
    closing_hash BLOB,
    faulty       INTEGER NOT NULL, -- it did not replay, so it is kept
    checkpoint   BLOB NOT NULL,
    PRIMARY KEY (run, first)
) STRICT;
CREATE INDEX closed_segments ON segments (run, first) WHERE closing_hash IS NOT NULL AND NOT faulty;

CREATE TABLE journal (
    run         INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    input       TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,
    PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE reels (
    run      INTEGER NOT NULL,
    hero     INTEGER NOT NULL,
    first    INTEGER NOT NULL, -- of the segment
    messages INTEGER NOT NULL,
    lines    BLOB NOT NULL,
    PRIMARY KEY (run, hero, first)
) STRICT;

CREATE TABLE finishes (
    run    INTEGER NOT NULL,
    hero   INTEGER NOT NULL,
    name   TEXT NOT NULL,
    bot    INTEGER NOT NULL,
    score  INTEGER, -- none for a hero that gave up
    ending TEXT NOT NULL,
    PRIMARY KEY (run, hero)
) STRICT;
CREATE INDEX scores ON finishes (bot, score DESC);

CREATE VIEW ranked AS
    SELECT finishes.*, ended_at FROM finishes JOIN runs ON finishes.run = id
    WHERE ended_at IS NOT NULL AND lock IS NULL AND score IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM segments WHERE segments.run = id);

CREATE TRIGGER forget_run AFTER DELETE ON runs BEGIN
    DELETE FROM members WHERE run = old.id;
    DELETE FROM segments WHERE run = old.id;
    DELETE FROM journal WHERE run = old.id;
    DELETE FROM reels WHERE run = old.id;
    DELETE FROM finishes WHERE run = old.id;
END;
