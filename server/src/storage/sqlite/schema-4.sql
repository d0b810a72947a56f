-- Where a closed segment ends. The next can go before it, and leave inputs in the log for a while.
ALTER TABLE segments ADD COLUMN ends_before INTEGER;
UPDATE segments AS this
    SET ends_before = (SELECT min(first) FROM segments WHERE run = this.run AND first > this.first);
