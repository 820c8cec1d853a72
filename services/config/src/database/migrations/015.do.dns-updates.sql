ALTER TABLE tokens ADD COLUMN hold_updates boolean NOT NULL DEFAULT false;
