-- What a text means depends on its column: on its type, notation, period and time zone, which `reading` names.
-- The next start reads the stored values again, and rewrites the layers' views. Until then those use `type`.
truncate typed_values;
alter table typed_values rename column locale to reading;
alter table typed_values alter column type drop not null, add column end_time timestamp;
insert into settings select 'untypedValues', 'true' where exists (select from runs);
