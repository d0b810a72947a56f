-- Each pack is kept once, for as long as a run plays it.
CREATE TABLE packs (
    hash    text COLLATE "C" PRIMARY KEY,
    name    text COLLATE "C" NOT NULL,
    content text NOT NULL
);

-- None for a run whose checkpoints all have their rules inside. The reference keeps one node from
-- expiring a pack while another starts a run on it.
ALTER TABLE runs ADD COLUMN pack text COLLATE "C" REFERENCES packs;
