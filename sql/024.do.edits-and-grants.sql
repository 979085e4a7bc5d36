-- People's changes to a layer. They lie over what its sources say, and are never changed or removed, only undone.
-- An edit stands from the revision that is its id up to, but not including, the one that undid it.
create sequence edit_revisions as integer;
create table edits (
  id integer primary key default nextval('edit_revisions'),
  layer text not null,
  kind text not null check (kind in ('value', 'merge', 'hide', 'hide-where', 'add', 'column')),
  -- As it was asked for.
  change json not null,
  feature_id text collate "C",
  field text,
  value text,
  -- Of an edit to a source's record: the source, and what it then had in the field.
  source_id integer references sources on delete cascade,
  source_value json,
  -- Of a rule: its conditions, as they were read.
  conditions json,
  -- Set where it places a record: one that was added, or whose address was corrected.
  query text,
  geocoding json,
  geom geometry(Point, 4326),
  shape geometry(Geometry, 4326),
  shape_kind text,
  made_by text not null,
  made_at timestamptz not null default date_trunc('milliseconds', clock_timestamp()),
  undone integer,
  undone_by text,
  undone_at timestamptz
);
create index edits_by_layer on edits (layer, id);
create index edits_by_feature on edits (layer, kind, feature_id);
create index edits_undone on edits (layer, undone) where undone is not null;
create index edits_placed on edits (layer, feature_id) where geocoding is not null;

-- A record with other texts in some fields. An empty one takes its field away. Searching needs the text with no spaces.
create function with_values(record json, texts jsonb) returns json language sql immutable parallel safe
return (
  select concat('{', string_agg(concat(to_json(key), ':', case
      when given.value is not null then given.value::json
      when key = 'typed' and json_typeof(own.value) = 'object' then (own.value::jsonb - array(select jsonb_object_keys(texts)))::json
      else own.value end), ',' order by n), '}')::json
  from json_each(record) with ordinality own (key, value, n) full join jsonb_each(texts) given using (key)
  where given.value is distinct from '""');

-- A record with a field's spellings merged. The field is written again at its end, which is several times quicker than
-- rebuilding it: of two keys, every reader takes the last.
create function respelt(record json, field text, spellings jsonb) returns json language plpgsql immutable parallel safe as $$
declare
  written text := record ->> field;
  merged text := spellings -> written;
begin
  if merged is null and starts_with(written, '["') and json_typeof(record -> field) = 'array' then
    select to_json(array_agg(item order by first)) into merged from (
      select coalesce(spellings ->> item, item) as item, min(n) as first
      from json_array_elements_text(record -> field) with ordinality items (item, n) group by 1) merged_items;
  end if;
  if merged is null then return record; end if;
  return concat(left(record::text, -1), ',', to_json(field), ':', merged, '}');
end $$;

-- A record with only these fields.
create function only_fields(record json, fields text[]) returns json language sql immutable parallel safe
return (
  select concat('{', string_agg(concat(to_json(key), ':', case when key = 'typed' and json_typeof(value) = 'object'
      then (select coalesce(jsonb_object_agg(key, value), '{}')::json from json_each(own.value) where key = any(fields))
      else value end), ','), '}')::json
  from json_each(record) own where key = any(fields) or (key = 'typed' and json_typeof(value) = 'object'));

-- A grant is a list of fields. Those that were given before this go on serving what they did.
alter table public_layers add column fields json not null default '[]';
alter table read_tokens add column fields json not null default '{}';

create temporary table served as
select distinct s.layer, field ->> 'name' as field, bool_or(r.id = s.published_run_id) as is_present
from sources s join runs r on r.source_id = s.id and r.status = 'published', json_array_elements(r.contents -> 'fields') field
group by 1, 2;

update public_layers p
set fields = to_json(array(select field from served where layer = p.layer and (is_present or p.history)));
update read_tokens t set fields = coalesce((
  select json_object_agg(named, array(select field from served where layer = named))
  from json_array_elements_text(t.layers) named), '{}')
where layers is not null;
drop table served;
