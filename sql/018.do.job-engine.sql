-- The job engine says who works on what. Its tables are in a schema of their own, which it makes and backups leave out.
drop table leases;

-- Tells every process that a table has changed in a way that may give it work.
create function announce_change() returns trigger language plpgsql as $$
begin
  perform pg_notify('geoglean', tg_table_name);
  return null;
end $$;

create trigger announce after insert or update of status on runs for each row execute function announce_change();
create trigger announce after insert or update of settings, paused, schedule_since on sources
  for each row execute function announce_change();
create trigger announce after insert or update on settings for each row execute function announce_change();
create trigger announce after insert or update on decisions for each row execute function announce_change();
create trigger announce after insert or update of due_at on deliveries for each row execute function announce_change();
create trigger announce after update of host on frontier for each row execute function announce_change();

-- The runs that want pages from one host take turns, in the order of their ids.
alter table hosts add column last_run_id integer not null default 0;
drop index frontier_pending;
create index frontier_pending on frontier (host, run_id, id) where state = 'pending';
create index frontier_pending_by_run on frontier (run_id) where state = 'pending';

-- The oldest page that is due of the run whose turn it is at the host, of one source or of any, or null.
create or replace function next_page(for_host text, for_source integer) returns json
language plpgsql set enable_seqscan = off set enable_sort = off as $$
declare
  site hosts;
  page frontier;
  only_run integer;
begin
  select * into site from hosts where host = for_host;
  if for_source is not null then
    select id into only_run from runs where source_id = for_source and status = 'crawling';
    select * into page from frontier
    where host = for_host and state = 'pending' and not_before <= now() and run_id = only_run order by id limit 1;
  else
    select * into page from frontier
    where host = for_host and state = 'pending' and not_before <= now() and run_id > site.last_run_id
    order by run_id, id limit 1;
    if not found then
      select * into page from frontier
      where host = for_host and state = 'pending' and not_before <= now() order by run_id, id limit 1;
    end if;
  end if;
  if not found then return null; end if;
  return json_build_object(
    'id', page.id, 'runId', page.run_id, 'request', page.request, 'fetchKey', page.fetch_key, 'url', page.url,
    'host', page.host, 'redirects', page.redirects, 'attempts', page.attempts, 'hostRefusals', site.refusals,
    'hostWaitMs', extract(epoch from site.not_before - clock_timestamp()) * 1000, 'hostLastRunId', site.last_run_id);
end $$;

-- Queues the pages that the run has not had, up to its cap, and marks the run if any is left out. A turn at
-- `from_host` finds that host's new pages by itself. Any other page is announced, and so is the end of the run's pages.
drop function enqueue_pages;
create function enqueue_pages(for_run integer, wanted json, cap integer, from_host text) returns void
language plpgsql set enable_seqscan = off as $$
declare
  had integer := (select pages_queued from runs where id = for_run);
  queued integer := had;
  is_capped boolean := false;
  is_news boolean := false;
  page record;
begin
  for page in
    select * from json_to_recordset(wanted) as (page_key text, fetch_key text, request json, url text, host text)
  loop
    continue when exists (select from frontier where run_id = for_run and page_key = page.page_key);
    is_capped := queued >= cap;
    exit when is_capped;
    if page.host is distinct from from_host then
      insert into hosts values (page.host) on conflict do nothing;
      is_news := true;
    end if;
    insert into frontier (run_id, page_key, fetch_key, request, url, host)
    values (for_run, page.page_key, page.fetch_key, page.request, page.url, page.host);
    queued := queued + 1;
  end loop;
  if queued > had or is_capped then
    update runs set pages_queued = queued, capped = capped or is_capped where id = for_run;
  end if;
  if queued = had then
    is_news := not exists (select from frontier where run_id = for_run and state = 'pending');
  end if;
  if is_news then perform pg_notify('geoglean', 'frontier'); end if;
end $$;

-- Settles a page, saves it, stages its records and queues its links, all or none.
create or replace function complete_page(for_run integer, page_id bigint, result json, gzipped bytea, records json, follow json, cap integer)
returns void language plpgsql set enable_seqscan = off as $$
declare
  source integer;
  page record;
  from_host text;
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
  where id = page_id and state not in ('done', 'failed') returning host into from_host;
  if not found then return; end if;

  if gzipped is not null then
    insert into saved_pages values (source, page.hash, gzipped, page."fetchedAt")
    on conflict (source_id, hash)
    do update set last_fetched_at = greatest(saved_pages.last_fetched_at, excluded.last_fetched_at);
  end if;
  insert into staged_records (run_id, page_id, key_hash, record, query, geocoding)
  select for_run, page_id, *
  from json_to_recordset(records) as ("keyHash" text, record json, query text, geocoding json);
  perform enqueue_pages(for_run, follow, cap, from_host);
end $$;
