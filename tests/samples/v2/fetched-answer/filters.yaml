# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

version: 1
learnedFrom:
  patterns: db8bb649bdbc5e6e
  snapshots:
    snapshots/boots-1.html: 7123d3b4cd6fb1c7
patterns:
  warehouse:
    filters:
      - json: true
        voters:
          - { path: .//*, tree: { class: { warehouse: true } }, weight: 1 }
          - { path: .//json-warehouse, tree: true, weight: 0.95 }
          - { path: .//json-warehouse, tree: { parent.class: { fetched-api-stock: true } }, weight: 0.9 }
          - { path: ./html/body/json-fetched-api-stock/json-warehouse, tree: true, weight: 0.86 }
        shape: { length: [ 6, 6 ], digits: [ 0, 0 ] }
        traits: [ json-warehouse.warehouse, in json-fetched-api-stock.fetched-api-stock ]
answers: [ /api/stock/* ]
baseline:
  layouts:
    snapshots/boots-1.html:
      landmarks: []
      text: 9
      listed: 0
  patterns:
    warehouse:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 6, 6 ], digits: [ 0, 0 ] }
      known: [ Kendal ]
