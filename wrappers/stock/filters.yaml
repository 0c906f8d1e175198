# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

version: 1
learnedFrom:
  patterns: c0de6174cd5eb640
  snapshots:
    snapshots/stock.html: b4f32bb117555350
patterns:
  row:
    filters:
      - voters:
          - { path: .//tr, tree: { column: { model: true } }, weight: 1 }
          - { path: .//tr, tree: { column: { code: true } }, weight: 1 }
          - { path: .//tr, tree: { column: { in stock: true } }, weight: 1 }
          - { path: .//tr, tree: { parent.label: { colour: true } }, weight: 0.86 }
          - { path: ./html/body/div/main/div/table/tbody/tr, tree: true, weight: 0.85 }
          - { path: .//tr, tree: { row: { body: true } }, weight: 0.85 }
          - { path: .//tr, tree: { ancestor.tag: { tbody: true } }, weight: 0.75 }
        traits: [ tr, in tbody ]
  row.model:
    filters:
      - voters:
          - { path: .//td, tree: { column: { model: true } }, weight: 1 }
          - { path: .//td, tree: { position: { "1": true } }, weight: 0.68 }
          - { path: .//td, tree: { position-from-end: { "5": true } }, weight: 0.68 }
          - { path: .//td, tree: { after: { tt-#: true } }, weight: 0.68 }
          - { path: .//td, tree: { address: { "td[1]": true } }, weight: 0.6 }
        shape: { length: [ 9, 10 ], digits: [ 0, 0 ] }
        otherColumns: [ code, in stock, price, colour ]
        traits: [ td, in the parent ]
  row.pairs:
    filters:
      - voters:
          - { path: .//td, tree: { column: { in stock: true } }, weight: 1 }
          - { path: .//td, tree: { is-number: { yes: true } }, weight: 0.85 }
          - { path: .//td, tree: { label: { tt-#: true } }, weight: 0.8 }
          - { path: .//td, tree: { position: { "3": true } }, weight: 0.71 }
          - { path: .//td, tree: { outline: { "9": true } }, weight: 0.71 }
          - { path: ./td, tree: { is-number: { yes: true } }, weight: 0.69 }
          - { path: .//td, tree: { address: { "td[3]": true } }, weight: 0.62 }
        shape: { length: [ 1, 2 ], digits: [ 1, 1 ] }
        otherColumns: [ model, code, price, colour ]
        traits: [ td, in the parent ]
  row.price:
    filters:
      - voters:
          - { path: .//td, tree: { column: { price: true } }, weight: 1 }
          - { path: .//td, tree: { is-currency: { yes: true } }, weight: 0.82 }
          - { path: .//td, tree: { position: { "4": true } }, weight: 0.68 }
          - { path: .//td, tree: { position-from-end: { "2": true } }, weight: 0.68 }
          - { path: .//td, tree: { outline: { £9: true } }, weight: 0.68 }
          - { path: ./td, tree: { is-currency: { yes: true } }, weight: 0.67 }
          - { path: .//td, tree: { starts: { £: true } }, weight: 0.65 }
        shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
        otherColumns: [ model, code, in stock, colour ]
        traits: [ td, in the parent ]
    format:
      decimalMark: .
baseline:
  layouts:
    snapshots/stock.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, input#query, div#app, p.lead, table.stock ]
      text: 369
      listed: 427
  patterns:
    row:
      instances: 12
      fill: 1
      vote: 1
      isWhole: true
      holders: [ table.stock > tbody ]
    row.model:
      instances: 12
      fill: 1
      vote: 1
      shape: { length: [ 9, 10 ], digits: [ 0, 0 ] }
      outlines: [ a ]
      known: [ Fell boot, Moor boot, Tarn boot, Crag boot, Glen boot, Dale boot ]
      isUnique: true
      labels: [ Model ]
    row.pairs:
      instances: 12
      fill: 1
      vote: 1
      shape: { length: [ 1, 2 ], digits: [ 1, 1 ] }
      outlines: [ "9" ]
      known: [ "42", "6", "2", "21", "39", "7" ]
      labels: [ In stock ]
    row.price:
      instances: 12
      fill: 1
      vote: 1
      shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
      outlines: [ £9 ]
      known: [ £116.00, £190.00, £124.00, £95.50, £169.50, £103.50 ]
      isUnique: true
      labels: [ Price ]
