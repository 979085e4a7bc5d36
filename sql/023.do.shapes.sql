-- A polygon whose rings cross, as the area that they enclose. It is empty if they enclose none.
-- `ST_MakeValid` recovers from its own faults of rounding by exceptions, which stop the embedded database. On a grid,
-- here of about a centimetre, there are none.
create function mended(shape geometry) returns geometry language plpgsql immutable strict parallel safe as $$
begin
  if ST_Dimension(shape) < 2 or ST_IsValid(shape, 0) then return shape; end if;
  return coalesce((
    with rings as materialized (
      select part.path, ring.geom from ST_Dump(shape) part, ST_DumpRings(part.geom) ring),
    faces as materialized (
      select geom, ST_PointOnSurface(geom) as inside from ST_Dump(ST_Polygonize(array[ST_UnaryUnion(ST_Boundary(shape), 1e-7)])))
    select ST_CollectionExtract(ST_UnaryUnion(ST_Collect(faces.geom), 1e-7), 3) from faces
    where exists (select from rings where ST_Intersects(rings.geom, inside) group by path having count(*) % 2 = 1)),
    ST_SetSRID('POLYGON EMPTY'::geometry, ST_SRID(shape)));
end $$;

-- As GeoJSON has an outline run. PostGIS 3.3 would turn a line round too.
create function anticlockwise(shape geometry) returns geometry language sql immutable parallel safe
return case when ST_Dimension(shape) = 2 then ST_ForcePolygonCCW(shape) else shape end;

-- A feature's own line or polygon, its stretch of street or its lots. It is shown only while the feature has a pin.
-- `shape_facts` is what publishing compares, so that it need not read the shape.
alter table feature_versions add column shape geometry(Geometry, 4326), add column shape_kind text, add column shape_facts json;
alter table staged_records add column shape geometry(Geometry, 4326), add column shape_kind text, add column shape_facts json,
  add column is_mended boolean;
create index feature_versions_shape on feature_versions using gist (shape) where shape_kind in ('own', 'stretch');
create index staged_records_mended on staged_records (run_id) where is_mended;

-- A version that is `redrawn` differs in nothing that is news: it has gained its shape, or its lot has a new outline.
alter table feature_versions drop constraint feature_versions_change_check,
  add constraint feature_versions_change_check check (change in ('added', 'changed', 'moved', 'gone', 'redrawn')) not valid;

-- The places of a record's further properties.
create function other_places(geocoding json) returns text[] language sql immutable parallel safe
return array(select other ->> 'placeId' from json_array_elements(geocoding -> 'others') other where other ->> 'placeId' is not null);

create index feature_versions_by_other_place on feature_versions using gin (other_places(geocoding))
  where shape_kind in ('several', 'stretch');

create or replace view run_features as
select r.id as run_id, v.source_id, v.feature_id, coalesce(g.record, v.record) as record, v.query, v.geocoding,
  v.geom, v.url, v.first_seen, coalesce(g.last_seen, r.observed_at) as last_seen, v.shape, v.shape_kind
from runs r
join feature_versions v
  on v.source_id = r.source_id and v.from_run <= r.id and (v.until_run is null or v.until_run > r.id)
left join sightings g on g.run_id = r.id and g.feature_id = v.feature_id
where v.change <> 'gone';

create or replace view features as
select f.feature_id as id, s.layer, s.name as source, f.record, f.geocoding, f.geom, f.url, f.first_seen, f.last_seen,
  f.shape, f.shape_kind
from sources s
join run_features f on f.run_id = s.published_run_id;

-- A record that has a shape has three more cells in its line: the shape's kind, its facts, and its well-known text.
create or replace function stage_records(for_run integer, for_page bigint, records text) returns void language plpgsql as $$
begin
  insert into staged_records (run_id, page_id, key_hash, record, query, geocoding, shape, shape_kind, shape_facts, is_mended)
  select for_run, for_page, cells[1], cells[2]::json, cells[3]::json #>> '{}', cells[4]::json,
    case when not ST_IsEmpty(shape) then anticlockwise(shape) end,
    case when not ST_IsEmpty(shape) then cells[5] end,
    case when not ST_IsEmpty(shape) then cells[6]::json end,
    is_mended
  from (select cells, is_mended, case when is_mended or cells[5] = 'several' then mended(given) else given end as shape
    from (select cells, given, case when cells[5] = 'own' and ST_Dimension(given) = 2 then not ST_IsValid(given, 0) end as is_mended
      from (select cells, ST_GeomFromText(cells[7], 4326) as given
        from (select string_to_array(line, E'\t') as cells from string_to_table(records, E'\n') line offset 0) lines
        offset 0) read
      offset 0) checked
    offset 0) shaped;
end $$;
