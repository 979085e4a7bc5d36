-- What a list page showed of its list, and what a run concluded and hands on to the next.
alter table frontier add column evidence json;
alter table runs add column lists json;

update runs r set lists = json_build_object(
  'lists', json_build_object(r.settings -> 'start' ->> 0, json_build_object('reach', seen.reach)),
  'doubts', json_build_array(), 'gaps', json_build_array())
from (
  select run_id, max((request ->> 'ordinal')::int) as reach from frontier
  where request ->> 'kind' = 'list' and record_count > 0 group by run_id) seen
where seen.run_id = r.id and seen.reach is not null and r.status = 'published'
  and r.settings -> 'imported' is null and json_array_length(r.settings -> 'start') = 1;

create or replace function complete_page(for_run integer, page_id bigint, result json, gzipped bytea, records json, follow json, cap integer)
returns void language plpgsql set enable_seqscan = off as $$
declare
  source integer;
  page record;
begin
  -- If the server crashes before this reaches the disk, the page is only fetched again. The embedded database has no
  -- background writer to catch up, and would lose a whole crawl.
  if current_setting('max_worker_processes') <> '0' then perform set_config('synchronous_commit', 'off', true); end if;
  select source_id into source from runs where id = for_run and status = 'crawling' for no key update;
  if not found then return; end if;

  select * into page from json_to_record(result)
    as (url text, hash text, headers json, "fetchedAt" timestamptz, note text, rejected text[], evidence json);
  update frontier
  set state = 'done', note = page.note, record_count = json_array_length(records), page_hash = page.hash,
    headers = page.headers, fetched_at = page."fetchedAt", url = coalesce(page.url, url), rejected = page.rejected,
    evidence = page.evidence
  where id = page_id and state not in ('done', 'failed');
  if not found then return; end if;

  if gzipped is not null then
    insert into saved_pages values (source, page.hash, gzipped, page."fetchedAt")
    on conflict (source_id, hash)
    do update set last_fetched_at = greatest(saved_pages.last_fetched_at, excluded.last_fetched_at);
  end if;
  insert into staged_records (run_id, page_id, key_hash, record, query, geocoding)
  select for_run, page_id, *
  from json_to_recordset(records) as ("keyHash" text, record json, query text, geocoding json);
  perform enqueue_pages(for_run, follow, cap);
end $$;
