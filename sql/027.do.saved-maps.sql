create table saved_maps (
  id serial primary key,
  name text not null,
  -- The query and the fragment of the map's address.
  view text not null,
  -- Those that it shows. One that is removed leaves this list, so that no later namesake is mailed in its place.
  layers json not null,
  saved_by text not null,
  saved_at timestamptz not null default now()
);
create unique index saved_maps_name on saved_maps (lower(name));

create table subscriptions (
  id serial primary key,
  map_id integer not null references saved_maps on delete cascade,
  -- In lower case.
  address text not null,
  -- The names of the areas that it is told of. With none, it is told of the whole map.
  areas json not null,
  every text not null check (every in ('day', 'week')),
  audience text not null check (audience in ('staff', 'public', 'granted')),
  -- For `granted`: the fields that an admin let it have.
  granted json not null,
  -- The server's address as the subscriber's sponsor reached it, for the links where no base URL is set.
  origin text not null,
  -- Whoever has this may unsubscribe it.
  token text not null unique,
  -- Gzipped JSON: the features as the last digest left them. What differs from this is news.
  told bytea not null,
  due_at timestamptz not null,
  -- A digest is being sent. If its process dies, another may try after this.
  claimed_until timestamptz,
  sent_at timestamptz,
  error text,
  added_by text not null,
  -- The row stays, so that a table that is loaded again does not undo it.
  unsubscribed_at timestamptz,
  unique (map_id, address)
);
create trigger announce after insert or update of due_at on subscriptions for each row execute function announce_change();
