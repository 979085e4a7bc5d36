-- Checking it cost a tenth of publishing. A source's versions are deleted with it by the program.
alter table feature_versions drop constraint feature_versions_source_id_fkey;

-- A page with very many records stages them in several steps. Until its last, they are none of the run's.
alter table frontier add column is_partly_staged boolean not null default false;

-- `records` has a line for each: its key, and as JSON the record, its query and its geocoding, with tabs between.
-- One JSON list of them would be parsed four times.
create function stage_records(for_run integer, for_page bigint, records text) returns void language plpgsql as $$
begin
  insert into staged_records (run_id, page_id, key_hash, record, query, geocoding)
  select for_run, for_page, cells[1], cells[2]::json, cells[3]::json #>> '{}', cells[4]::json
  from (select string_to_array(line, E'\t') as cells from string_to_table(records, E'\n') line offset 0) lines;
end $$;

-- Settles a page, saves it, stages its records and queues its links, all or none.
drop function complete_page;
create function complete_page(for_run integer, for_key text, result json, gzipped bytea, records text, follow json, cap integer)
returns void language plpgsql set enable_seqscan = off as $$
declare
  source integer;
  page record;
  settled record;
begin
  -- If the server crashes before this reaches the disk, the page is only fetched again. The embedded database has no
  -- background writer to catch up, and would lose a whole crawl.
  if current_setting('max_worker_processes') <> '0' then perform set_config('synchronous_commit', 'off', true); end if;
  select source_id into source from runs where id = for_run and status = 'crawling' for no key update;
  if not found then return; end if;

  select * into page from json_to_record(result) as (
    url text, hash text, headers json, "fetchedAt" timestamptz, note text, rejected text[], evidence json, count integer);
  update frontier
  set state = 'done', note = page.note, record_count = page.count, page_hash = page.hash, headers = page.headers,
    fetched_at = page."fetchedAt", url = coalesce(page.url, url), rejected = page.rejected, evidence = page.evidence,
    is_partly_staged = false
  where run_id = for_run and page_key = for_key and state not in ('done', 'failed') returning id, host into settled;
  if not found then return; end if;

  if gzipped is not null then
    insert into saved_pages values (source, page.hash, gzipped, page."fetchedAt")
    on conflict (source_id, hash)
    do update set last_fetched_at = greatest(saved_pages.last_fetched_at, excluded.last_fetched_at);
  end if;
  perform stage_records(for_run, settled.id, records);
  perform enqueue_pages(for_run, follow, cap, settled.host);
end $$;

-- The oldest page that is due of the run whose turn it is at the host, of one source or of any, or null.
-- A worker asks before it has stored the page that it has just read, so as to fetch the next one meanwhile. It names
-- that page, its first links and its run's cap. With nothing else due, the first link that will be queued is the answer.
drop function next_page;
create function next_page(for_host text, for_source integer, read_run integer, read_key text, links json, cap integer)
returns json language plpgsql set enable_seqscan = off set enable_sort = off set enable_incremental_sort = off as $$
declare
  site hosts;
  page frontier;
  first_run integer;
  last_run integer := 2147483647;
begin
  select * into site from hosts where host = for_host;
  if for_source is not null then
    select id, id into first_run, last_run from runs where source_id = for_source and status = 'crawling';
  end if;
  foreach first_run in array case when for_source is null then array[site.last_run_id + 1, 0] else array[first_run] end loop
    select * into page from frontier
    where host = for_host and run_id between first_run and last_run and state = 'pending' and not_before <= now()
      and (run_id, page_key) is distinct from (read_run, read_key)
    order by run_id, id limit 1;
    exit when found;
  end loop;
  if page.id is null then
    select read_run, link.*, 0, 0, false
    into page.run_id, page.page_key, page.fetch_key, page.request, page.url, page.host, page.redirects, page.attempts,
      page.is_partly_staged
    from json_to_recordset(links) as link (page_key text, fetch_key text, request json, url text, host text)
    where (select id from frontier where run_id = read_run and page_key = link.page_key) is null
      and (select state from frontier where run_id = read_run and page_key = read_key) = 'pending'
      and (select status = 'crawling' and pages_queued < cap from runs where id = read_run)
    limit 1;
  end if;
  if page.host is distinct from for_host then return null; end if;
  return json_build_object(
    'runId', page.run_id, 'key', page.page_key, 'request', page.request, 'fetchKey', page.fetch_key, 'url', page.url,
    'host', page.host, 'redirects', page.redirects, 'attempts', page.attempts, 'isPartlyStaged', page.is_partly_staged,
    'hostRefusals', site.refusals, 'hostLastRunId', site.last_run_id,
    'hostWaitMs', extract(epoch from site.not_before - clock_timestamp()) * 1000);
end $$;

-- What the latest of these runs got for a request. It is asked once for every page, and planning was most of its cost.
create function find_fetch(source integer, run_ids integer[], for_key text)
returns table ("runId" integer, request json, url text, headers json, "fetchedAt" timestamptz, gzipped bytea)
language plpgsql stable set enable_seqscan = off set plan_cache_mode = force_generic_plan as $$
begin
  return query
    select f.run_id, f.request, f.url, f.headers, f.fetched_at, p.gzipped
    from (select * from frontier where fetch_key = for_key offset 0) f,
      lateral (select * from saved_pages where source_id = source and hash = f.page_hash offset 0) p
    where f.run_id = any(run_ids) order by f.run_id desc limit 1;
end $$;

-- The next of the versions that a run has on the map, in the order of their ids. Among many sources the planner takes a
-- large one for average, and would read and sort all of it for every batch. Here it can only walk the primary key.
create function run_versions_after(for_run integer, after_id text, count integer) returns setof feature_versions
language plpgsql stable set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off
set enable_incremental_sort = off set jit = off as $$
declare
  source integer := (select source_id from runs where id = for_run);
begin
  return query
    select * from feature_versions
    where source_id = source and feature_id > after_id collate "C" and from_run <= for_run
      and (until_run is null or until_run > for_run) and change <> 'gone'
    order by feature_id limit count;
end $$;

-- A source that is removed leaves space to be reclaimed.
create trigger announce_removal after delete on sources for each row execute function announce_change();
