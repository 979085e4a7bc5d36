name: shops
start: [https://example.org/shops]
wrapper: shops.wrapper.json
address: [address]
key: [name]
schedule: "0 3 * * *"
timezone: America/New_York
