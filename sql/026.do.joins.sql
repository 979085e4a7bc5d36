-- A join is an edit. It gives each feature the cells that are kept here under its key: a value of its own, or its place.
alter table edits drop constraint edits_kind_check,
  add check (kind in ('value', 'merge', 'hide', 'hide-where', 'add', 'column', 'join'));

create table join_rows (
  edit_id integer not null references edits on delete cascade,
  key text collate "C" not null,
  -- An object's members as JSON, without its braces, so that they can be written at the end of a record.
  cells text not null,
  primary key (edit_id, key)
);

-- Keys agree whatever their letter case and spacing, and without the leading zeros that a spreadsheet drops.
create function join_key(value text) returns text language sql immutable parallel safe
return nullif(regexp_replace(lower(btrim(regexp_replace(left(value, 500), '[\s\u00a0]+', ' ', 'g'))), '^0+(\d+)$', '\1'), '');

create function with_cells(record json, cells text) returns json language sql immutable parallel safe
return case when cells is null or cells = '' then record
  else concat(left(record::text, -1), case when record::text <> '{}' then ',' end, cells, '}')::json end;
