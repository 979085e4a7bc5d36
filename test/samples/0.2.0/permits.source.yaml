name: permits
data: https://example.org/arcgis/rest/services/Permits/FeatureServer/0
archive: true
