-- Each pack is kept once, for as long as a run plays it.
CREATE TABLE packs (
    hash    text COLLATE "C" PRIMARY KEY,
    name    text COLLATE "C" NOT NULL,
    content text NOT NULL
);

-- None for a run whose checkpoints all have their rules inside. The reference keeps one node from
-- expiring a pack while another starts a run on it.
ALTER TABLE runs ADD COLUMN pack text COLLATE "C" REFERENCES packs;

-- How a name looks, as written and with its case folded. The server fills in any that are missing.
ALTER TABLE players ADD COLUMN look text COLLATE "C";
ALTER TABLE players ADD COLUMN folded_look text COLLATE "C";
CREATE INDEX looks ON players (look);
CREATE INDEX folded_looks ON players (folded_look);

ALTER TABLE runs ADD COLUMN settled text; -- by its leaders, as JSON
ALTER TABLE runs ADD COLUMN day bigint; -- of the daily dungeon, counted from 1970
-- How often its endings or the host's orders have changed since its standing was worked out.
ALTER TABLE runs ADD COLUMN changes bigint NOT NULL DEFAULT 1;
CREATE INDEX named_runs ON runs (key, ended_at);
CREATE INDEX unplaced_runs ON runs (id) WHERE changes > 0;
ALTER TABLE finishes ADD COLUMN rendered_at bigint;

CREATE TABLE dailies (day bigint PRIMARY KEY, seed text NOT NULL, pack text NOT NULL);
CREATE TABLE unranked (target text COLLATE "C" PRIMARY KEY);

-- One row for each ranked run, worked out from its finishes.
CREATE TABLE standings (
    run      bigint PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    pack     text COLLATE "C" NOT NULL, -- its name; empty for a daily run
    day      bigint NOT NULL, -- 0 for any other
    party    boolean NOT NULL,
    bots     boolean NOT NULL,
    team     text COLLATE "C" NOT NULL,
    score    bigint NOT NULL,
    ended_at bigint NOT NULL,
    finish   text NOT NULL
);
CREATE INDEX boards ON standings (pack, day, party, bots, score DESC, ended_at, run);
CREATE INDEX latest ON standings (day, ended_at DESC, run);
