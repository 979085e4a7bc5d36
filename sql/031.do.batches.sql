-- The oldest pages that are due of the run whose turn it is at the host, of one source or of any, or null. While another
-- run wants the host too, that is one page. `pagesQueued` is given only if these are all that the run has waiting.
drop function next_page;
create function due_pages(for_host text, for_source integer, most integer) returns json
language plpgsql set enable_seqscan = off set enable_sort = off set enable_incremental_sort = off as $$
declare
  site hosts;
  first_run integer;
  last_run integer := 2147483647;
  due_run integer;
  pages json;
  queued integer;
begin
  select * into site from hosts where host = for_host;
  if for_source is not null then
    select id, id into first_run, last_run from runs where source_id = for_source and status = 'crawling';
  end if;
  foreach first_run in array case when for_source is null then array[site.last_run_id + 1, 0] else array[first_run] end loop
    select run_id into due_run from frontier
    where host = for_host and run_id between first_run and last_run and state = 'pending' and not_before <= now()
    order by run_id, id limit 1;
    exit when found;
  end loop;
  if due_run is null then return null; end if;

  if for_source is null and is_host_shared(for_host, due_run) then most := 0; end if;
  select json_agg(page) into pages from (
    select run_id as "runId", page_key as key, request, fetch_key as "fetchKey", url, host, redirects, attempts,
      is_partly_staged as "isPartlyStaged"
    from frontier where host = for_host and run_id = due_run and state = 'pending' and not_before <= now()
    order by id limit greatest(most, 1)) page;
  -- The run may have been cancelled since the first look.
  if pages is null then return null; end if;
  if most > 0 and not exists (
    select from frontier where run_id = due_run and state = 'pending' offset json_array_length(pages)
  ) then
    select pages_queued into queued from runs where id = due_run;
  end if;
  return json_build_object(
    'runId', due_run, 'pages', pages, 'pagesQueued', queued, 'hostRefusals', site.refusals,
    'hostLastRunId', site.last_run_id, 'hostWaitMs', extract(epoch from site.not_before - clock_timestamp()) * 1000);
end $$;

-- Whether any other run has pages waiting at the host.
create function is_host_shared(for_host text, with_run integer) returns boolean
language plpgsql stable set enable_seqscan = off set enable_sort = off as $$
begin
  return (select run_id from frontier where host = for_host and state = 'pending' and run_id < with_run order by run_id limit 1) is not null
    or (select run_id from frontier where host = for_host and state = 'pending' and run_id > with_run order by run_id limit 1) is not null;
end $$;

-- Ends the versions that a run replaces. For a feature that is gone, it adds one that repeats the last. The planner takes
-- a source that a run is filling for empty, and would read all of it for every batch. Here it can only walk the primary key.
create function end_versions(source integer, at_run integer, ending json) returns void language plpgsql
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set enable_incremental_sort = off set jit = off as $$
declare
  gone text[] := array(select "featureId" from json_to_recordset(ending) as e ("featureId" text, change text) where change = 'gone');
begin
  with ended as (
    update feature_versions set until_run = at_run
    where ctid = any(array(
      select (
        select ctid from feature_versions
        where source_id = source and feature_id between e."featureId" and e."featureId" and from_run = e."endsRun"
        order by feature_id limit 1)
      from json_to_recordset(ending) as e ("featureId" text, "endsRun" integer)))
    returning *)
  insert into feature_versions (source_id, feature_id, from_run, change, key_hash, record, query, geocoding, geom, first_seen, url)
  select source, feature_id, at_run, 'gone', key_hash, record, query, geocoding, geom, first_seen, url
  from ended where feature_id = any(gone);
end $$;
