<?xml version="1.0" encoding="UTF-8"?>
<pages>
  <page url="shops.html">
    <record>
      <name>Shop 0</name>
      <address>1 Mill Rd</address>
      <phone>617-555-1000</phone>
      <note>Open since 1900</note>
    </record>
    <record>
      <name>Shop 1</name>
      <address>2 Alder St</address>
      <phone>617-555-1001</phone>
      <note>Open since 1901</note>
    </record>
    <record>
      <name>Shop 2</name>
      <address>3 Quay St</address>
      <phone>617-555-1002</phone>
      <note>Open since 1902</note>
    </record>
  </page>
</pages>
