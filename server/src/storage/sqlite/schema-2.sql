-- The journal is kept as lines of `number fingerprint input`, many to a row.
ALTER TABLE journal RENAME TO single_inputs;

CREATE TABLE journal (
    run   INTEGER NOT NULL,
    first INTEGER NOT NULL, -- the least number among its lines
    last  INTEGER NOT NULL,
    lines TEXT NOT NULL
) STRICT;
CREATE INDEX journal_by_run ON journal (run, last);

INSERT INTO journal
    SELECT run, number, number, number || ' ' || fingerprint || ' ' || input || char(10)
    FROM single_inputs;

-- The latest inputs of all runs, one row for each commit. Each line starts with its run.
CREATE TABLE log (id INTEGER PRIMARY KEY, lines TEXT NOT NULL) STRICT;

DROP TRIGGER forget_run;
DROP TABLE single_inputs;
CREATE TRIGGER forget_run AFTER DELETE ON runs BEGIN
    DELETE FROM members WHERE run = old.id;
    DELETE FROM segments WHERE run = old.id;
    DELETE FROM journal WHERE run = old.id;
    DELETE FROM reels WHERE run = old.id;
    DELETE FROM finishes WHERE run = old.id;
END;
