-- Each pack is kept once, for as long as a run plays it.
CREATE TABLE packs (
    hash    TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    content TEXT NOT NULL
) STRICT;

-- None for a run whose checkpoints all have their rules inside.
ALTER TABLE runs ADD COLUMN pack TEXT;

-- How a name looks, as written and with its case folded. The server fills in any that are missing.
ALTER TABLE players ADD COLUMN look TEXT;
ALTER TABLE players ADD COLUMN folded_look TEXT;
CREATE INDEX looks ON players (look);
CREATE INDEX folded_looks ON players (folded_look);

ALTER TABLE runs ADD COLUMN settled TEXT; -- by its leaders, as JSON
ALTER TABLE runs ADD COLUMN day INTEGER; -- of the daily dungeon, counted from 1970
-- How often its endings or the host's orders have changed since its standing was worked out.
ALTER TABLE runs ADD COLUMN changes INTEGER NOT NULL DEFAULT 1;
CREATE INDEX named_runs ON runs (key, ended_at);
CREATE INDEX unplaced_runs ON runs (id) WHERE changes > 0;
ALTER TABLE finishes ADD COLUMN rendered_at INTEGER;

CREATE TABLE dailies (day INTEGER PRIMARY KEY, seed TEXT NOT NULL, pack TEXT NOT NULL) STRICT;
CREATE TABLE unranked (target TEXT PRIMARY KEY) STRICT;

-- One row for each ranked run, worked out from its finishes.
CREATE TABLE standings (
    run      INTEGER PRIMARY KEY,
    pack     TEXT NOT NULL, -- its name; empty for a daily run
    day      INTEGER NOT NULL, -- 0 for any other
    party    INTEGER NOT NULL,
    bots     INTEGER NOT NULL,
    team     TEXT NOT NULL,
    score    INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    finish   TEXT NOT NULL
) STRICT;
CREATE INDEX boards ON standings (pack, day, party, bots, score DESC, ended_at, run);
CREATE INDEX latest ON standings (day, ended_at DESC, run);
CREATE TRIGGER forget_standing AFTER DELETE ON runs BEGIN
    DELETE FROM standings WHERE run = old.id;
END;

DROP VIEW ranked;
DROP INDEX scores;
