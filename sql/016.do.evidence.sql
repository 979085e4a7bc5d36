-- `grounds` is a digest of what the finding rested on. A confirmation also keeps the listing as it stood, whose saved
-- page is then never dropped, and what the register said of it.
alter table reviews add grounds text, add listing json, add judged json;

update reviews r set listing = (
  select json_build_object(
    'id', v.feature_id, 'layer', s.layer, 'source', s.name, 'record', v.record, 'query', v.query,
    'geocoding', v.geocoding, 'url', v.url, 'pageHash', v.page_hash,
    'fetchedAt', to_char(v.fetched_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
    'firstSeen', to_char(v.first_seen at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
  from sources s
  join feature_versions v on v.source_id = s.id and v.feature_id = r.feature_id and v.change <> 'gone'
  join runs u on u.id = v.from_run
  order by case when u.finished_at <= r.reviewed_at then v.from_run end desc nulls last, v.from_run limit 1)
where verdict = 'confirmed';
