alter table edits drop constraint edits_kind_check,
  add check (kind in ('value', 'merge', 'hide', 'hide-where', 'add', 'column', 'join', 'line-up'));

-- A layer as one row for each business. Its staff have a view, and so has each grant. It ends when the layer's past
-- changes, as it does when a source is removed, and is then kept only to say what has changed since.
create table merged_views (
  id serial primary key,
  layer text not null,
  -- The granted fields, or nothing for the staff.
  audience text not null,
  salt text not null,
  begun_at timestamptz not null default clock_timestamp(),
  ended_at timestamptz,
  -- The runs that it was last brought up to in the background.
  followed integer[],
  -- Who may write its rows, and until when nobody else may ask to.
  writer text,
  writing_until timestamptz,
  -- Of its latest snapshot.
  doubts json not null default '[]',
  vacancies json not null default '[]'
);
create unique index merged_views_live on merged_views (layer, audience) where ended_at is null;

-- A moment for which a view's rows are whole. `grounds` names the runs, edits and links that they were made from.
create table merged_snapshots (
  id serial primary key,
  view_id integer not null references merged_views on delete cascade,
  at timestamptz not null,
  grounds text not null,
  runs integer[] not null,
  facts json not null,
  made_at timestamptz not null default now(),
  unique (view_id, at),
  unique (view_id, grounds)
);

-- A row stands from `from_at` up to, but not including, `until_at`. It is right only at the moments of snapshots.
create table merged_rows (
  view_id integer not null,
  feature_id text collate "C" not null,
  from_at timestamptz not null,
  until_at timestamptz not null,
  digest text not null,
  is_closed boolean not null,
  listings text not null,
  record json not null,
  query text not null,
  geocoding json not null,
  geom geometry(Point, 4326),
  shape geometry(Geometry, 4326),
  shape_kind text,
  url text not null,
  first_seen timestamptz not null,
  last_seen timestamptz,
  seen_by text[] not null,
  facts json not null,
  story json not null
);
create index merged_rows_by_id on merged_rows (view_id, feature_id);
-- These leave out the view. The planner takes a new one for empty, and would look for each id among all its rows.
create index merged_rows_by_start on merged_rows (from_at);
create index merged_rows_by_end on merged_rows (until_at) where until_at < 'infinity';

-- As `run_versions_after` does, it leaves the planner only the index to walk.
create function merged_rows_after(for_view integer, moment timestamptz, after_id text, count integer) returns setof merged_rows
language plpgsql stable set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off
set enable_incremental_sort = off set jit = off as $$
begin
  return query
    select * from merged_rows
    where view_id = for_view and feature_id > after_id collate "C" and from_at <= moment and until_at > moment
    order by feature_id limit count;
end $$;

-- An edit to a merged row is made on each of its listings. They all have the id of the first, and are undone together.
alter table edits add column made_with integer;
