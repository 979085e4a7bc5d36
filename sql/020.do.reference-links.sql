-- Where one of the town's files is read from, and what came of the last reading.
create table reference_links (
  file text primary key,
  settings json not null,
  -- The file's layers that a person has removed.
  left_out json not null default '[]',
  -- Of the copy that was last loaded.
  digest text not null,
  outcome text not null,
  message text not null,
  read_at timestamptz not null default now(),
  scheduled_until timestamptz not null default now()
);

create trigger announce after insert or update on reference_links for each row execute function announce_change();
