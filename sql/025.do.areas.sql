-- The polygons of a set of `areas`, which the layers' views look their pins up in.
alter table reference_entries add column is_area boolean not null default false;
create index reference_entries_areas on reference_entries using gist (geom) where is_area;

-- What a user has called the set, and its columns of numbers.
alter table area_sets add column title text, add column figures json not null default '[]';

create or replace function keep_areas() returns trigger language plpgsql as $$
begin
  update area_sets set until = date_trunc('milliseconds', now()) where reference_layer_id = new.id and until is null;
  if new.live and new.role not in ('doors', 'centrelines', 'crossings') then
    insert into area_sets (reference_layer_id, name, role, title, figures, areas)
    select new.id, new.name, new.role, new.details #>> '{said,name}', coalesce(new.details -> 'figures', '[]'),
      json_agg(json_build_object(
        'name', coalesce(attributes ->> 'name', attributes ->> 'postcode', new.name),
        'geometry', ST_AsGeoJSON(geom, 9)::json,
        'figures', (select json_object_agg(substr(key, 2), value::float8) from json_each_text(attributes) where key like '#%'))
        order by position)
    from reference_entries where layer_id = new.id and ST_Dimension(geom) = 2 and not ST_IsEmpty(geom)
    having count(*) > 0;
  end if;
  return null;
end $$;
