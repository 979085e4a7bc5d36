-- A town's lots are no areas to count by, and what an assessor's table says of them is not for every reader.
drop trigger keep_areas on reference_layers;
create trigger keep_areas after update of live on reference_layers for each row
  when (new.role not in ('parcels', 'owners')) execute function keep_areas();
