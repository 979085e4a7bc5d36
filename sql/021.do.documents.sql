-- What reading a document gave, so that a scan is read once. `hash` is that of its bytes, as in `saved_pages`.
create table document_readings (
  hash text primary key,
  -- Names the reader's version and its languages.
  reader text not null,
  gzipped bytea not null,
  read_at timestamptz not null default now()
);

-- In an archive, the key of the later listing of the same case, which stands in this one's place.
alter table staged_records add column superseded_by text collate "C";

-- The listings of an archive's feature that were never its version, because a later one was known at once.
create table earlier_listings (
  source_id integer not null references sources on delete cascade,
  feature_id text collate "C" not null,
  -- Of its address and its record.
  digest text not null,
  from_run integer not null,
  record json not null,
  geocoding json not null,
  url text not null,
  page_hash text,
  fetched_at timestamptz,
  -- The date at the head of its document.
  dated text,
  primary key (source_id, feature_id, digest)
);
