-- The day that a past file stands for. `finished_at` stays the time at which it was loaded.
alter table runs add column as_of timestamptz;
