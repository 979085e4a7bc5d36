region: MA
files:
  doors.csv: { role: doors, crs: "EPSG:4326", columns: { number: NUMBER, street: STREET } }
aliases:
  towns: [Lakeside]
