-- A layer that is replaced or removed is kept, to be put back. Those of one file that were retired at one moment are
-- one copy, and what took their place has that moment as its `added_at`.
alter table reference_layers
  add retired_at timestamptz,
  add digest text,
  add file text generated always as (coalesce(details ->> 'file', name)) stored;

-- Imagery that was replaced or removed. An orthophoto's tiles stay where they were.
create table kept_imagery (
  copy serial primary key,
  name text not null,
  details json not null,
  added_at timestamptz not null,
  retired_at timestamptz not null default now()
);
