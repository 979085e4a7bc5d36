-- The day that a past file stands for. `finished_at` stays the time at which it was loaded.
alter table runs add column as_of timestamptz;

-- The states of a layer that exports and changes have named. A cursor that is not here was never given out.
create table cursors (
  layer text not null,
  id text not null,
  state json not null,
  primary key (layer, id)
);

-- When it was moved into its layer from another. Null if it began there.
alter table sources add column joined_at timestamptz;

-- What a layer keeps of a source that was removed or moved away: enough to say what went with it.
create table departures (
  id serial primary key,
  layer text not null,
  joined_at timestamptz,
  left_at timestamptz not null default date_trunc('milliseconds', clock_timestamp()),
  was_moved boolean not null,
  -- Its published runs, oldest first, each as a part of the layer.
  runs json not null
);

create table departed_versions (
  departure_id integer not null references departures on delete cascade,
  feature_id text collate "C" not null,
  from_run integer not null,
  until_run integer,
  name text,
  address text,
  -- The time of the edit from which it is known to have been hidden.
  hidden_from timestamptz,
  primary key (departure_id, feature_id, from_run)
);

-- Volatile values have no history, so this notes the last run that changed each.
create table volatile_changes (
  source_id integer not null references sources on delete cascade,
  feature_id text collate "C" not null,
  field text not null,
  run_id integer not null,
  primary key (source_id, feature_id, field)
);

-- Nothing tells when those that are stored already changed, so each counts as changed by the latest run.
insert into volatile_changes
select distinct r.source_id, v.feature_id, field, r.id
from sources s join runs r on r.id = s.published_run_id
cross join json_array_elements_text(case json_typeof(r.settings -> 'volatile') when 'array' then r.settings -> 'volatile' end) as field
join feature_versions v on v.source_id = s.id;
