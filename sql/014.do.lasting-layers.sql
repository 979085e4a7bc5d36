-- A schedule has been in force since the first time, and its runs have been started up to the second.
alter table sources
  add column schedule_since timestamptz not null default now(),
  add column scheduled_until timestamptz not null default now();
update sources s set
  schedule_since = created_at,
  scheduled_until = greatest(created_at, (select max(started_at) from runs where source_id = s.id and basis_run_id is null)),
  paused = paused and settings ->> 'schedule' is not null;
drop schema if exists pgboss cascade;

-- A source that names no time zone follows the town's. A stored schedule names UTC, and so fires when it did.
update sources set settings = (
  select json_object_agg(key, value) from (
    select key, value from json_each(settings) where key <> 'timezone'
    union all select 'timezone', '"UTC"' where settings ->> 'schedule' is not null) kept)
where coalesce(settings ->> 'timezone', 'UTC') = 'UTC';

-- The version of the town's files that a run's pins come from, and the latest that a source's pins all agree with.
alter table runs add column reference_revision text;
update runs set reference_revision = (select value #>> '{}' from settings where name = 'referenceRevision');
alter table sources add column reference_revision text;
update sources set reference_revision = (select reference_revision from runs where id = published_run_id);

-- What a source was before each of its latest changes.
create table replaced_definitions (
  id serial primary key,
  source_id integer not null references sources on delete cascade,
  settings json not null,
  extraction_id integer not null references extractions on delete cascade,
  replaced_by text not null,
  replaced_at timestamptz not null default now()
);

alter table public_layers
  add column history boolean not null default false,
  add column since timestamptz not null default now();

-- Grants now follow a layer that is renamed, and end with one that is removed.
drop trigger forget_public_layers on sources;
drop function forget_public_layers;
update read_tokens set layers = to_json(array(
  select named from json_array_elements_text(layers) as named where named in (select layer from sources)))
where layers is not null;
