-- Each pack is kept once, for as long as a run plays it.
CREATE TABLE packs (
    hash    TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    content TEXT NOT NULL
) STRICT;

-- None for a run whose checkpoints all have their rules inside.
ALTER TABLE runs ADD COLUMN pack TEXT;
