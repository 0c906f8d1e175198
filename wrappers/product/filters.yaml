# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the node with the most weight is taken.

version: 1
learnedFrom:
  patterns: 56239f0ac0e7040d
  snapshots:
    snapshots/fell-boot.html: 40a7f31e86d7d2bc
patterns:
  name:
    filters:
      - voters:
          - { data: Product.name, weight: 1.2 }
          - { path: .//h1, tree: { lead: { search: true } }, weight: 1 }
          - { path: .//h1, tree: { parent.class: { facts: true } }, weight: 1 }
          - { path: .//h1, tree: { grandparent.class: { product: true } }, weight: 0.97 }
          - { path: .//h1, tree: true, weight: 0.95 }
          - { path: .//h1, tree: { label: { go: true } }, weight: 0.95 }
          - { path: ./html/body/div/main/div/div/h1, tree: true, weight: 0.92 }
        shape: { length: [ 9, 9 ], digits: [ 0, 0 ] }
        never: [ Go, Search, £116.00 ]
  price:
    filters:
      - voters:
          - { path: .//*, tree: { class: { price: true } }, weight: 1 }
          - { path: .//span, tree: { word: { price: true } }, weight: 0.93 }
          - { path: .//span, tree: { parent.class: { cost: true } }, weight: 0.9 }
          - { path: .//p, tree: { is-currency: { yes: true } }, weight: 0.85 }
          - { path: .//span, tree: { lead: { search: true } }, weight: 0.77 }
          - { path: ./html/body/div/main/div/div/p, tree: { class: { cost: true } }, weight: 0.73 }
          - { path: ./html/body/div/main/div/div/p/span, tree: true, weight: 0.72 }
        shape: { length: [ 7, 7 ], digits: [ 1, 1 ] }
        never: [ Fell boot, Go, Code ]
    format:
      decimalMark: .
  code:
    filters:
      - voters:
          - { data: Product.sku, weight: 1.2 }
          - { path: .//td, tree: { label: { code: true } }, weight: 1 }
          - { path: .//td, tree: { lead: { code: true } }, weight: 0.81 }
          - { path: .//td, tree: { parent.holds: { code: true } }, weight: 0.73 }
          - { path: .//td, tree: { parent.row: { header: true } }, weight: 0.69 }
          - { path: .//td, tree: { after: { upper: true } }, weight: 0.67 }
          - { path: .//td, tree: { starts: { tt-: true } }, weight: 0.65 }
        shape: { length: [ 7, 7 ], digits: [ 0.67, 0.67 ] }
        key: code
        never: [ Code, Upper, Full-grain leather ]
  grams:
    filters:
      - voters:
          - { path: .//td, tree: { label: { weight: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 1 }
          - { path: .//td, tree: { lead: { weight: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.79 }
          - { path: .//td, tree: { parent.label: { cushioned crepe: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.74 }
          - { path: .//td, tree: { after: { colour: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.71 }
          - { path: .//td, tree: { outline: { 9 a: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.67 }
          - { path: .//td, tree: { parent.position: { "4": true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.66 }
          - { path: .//td, tree: { parent.holds: { weight: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.66 }
        shape: { length: [ 3, 3 ], digits: [ 1, 1 ] }
        key: weight
        never: [ Weight, Cushioned crepe, Colours, "Chestnut, Moss, Slate" ]
  review:
    filters:
      - voters:
          - { path: .//li, tree: { parent.label: { review: true } }, weight: 1 }
          - { path: .//*, tree: { class: { review: true } }, weight: 0.99 }
          - { path: .//li, tree: { ancestor.class: { reviews: true } }, weight: 0.96 }
          - { path: .//li, tree: { word: { review: true } }, weight: 0.93 }
          - { path: ./html/body/div/main/section/ul/li, tree: true, weight: 0.82 }
          - { path: .//li, tree: { ancestor.tag: { section: true } }, weight: 0.81 }
          - { path: .//li, tree: { inner.@datetime: { present: true } }, weight: 0.75 }
  review.text:
    filters:
      - voters:
          - { path: .//p, tree: { parent.class: { review: true } }, weight: 1 }
          - { path: ./p, tree: true, weight: 0.8 }
          - { path: .//p, tree: { parent.word: { review: true } }, weight: 0.78 }
          - { path: .//p, tree: true, weight: 0.75 }
          - { path: .//p, tree: { next.tag: { time: true } }, weight: 0.73 }
          - { path: .//p, tree: { parent.tag: { li: true } }, weight: 0.73 }
          - { path: .//p, tree: { after: { "#-#-#": true } }, weight: 0.71 }
        shape: { length: [ 48, 60 ], digits: [ 0, 0 ] }
  review.date:
    filters:
      - voters:
          - { path: .//time, tree: { parent.class: { review: true } }, weight: 1 }
          - { path: .//time, tree: true, weight: 0.95 }
          - { path: .//time, tree: { is-date: { yes: true } }, weight: 0.94 }
          - { path: ./time, tree: true, weight: 0.92 }
          - { path: .//time, tree: { "@datetime": { present: true } }, weight: 0.91 }
          - { path: .//time, tree: { parent.word: { review: true } }, weight: 0.9 }
          - { path: .//time, tree: { parent.tag: { li: true } }, weight: 0.83 }
        shape: { length: [ 10, 10 ], digits: [ 1, 1 ] }
baseline:
  layouts:
    snapshots/fell-boot.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, input#query, div.product, section.reviews, nav.related, img.photo, div.facts, p.cost, p.description, p.delivery, table.specification, span.price ]
      text: 652
      listed: 132
  patterns:
    name:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 9, 9 ], digits: [ 0, 0 ] }
      known: [ Fell boot ]
    price:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 7, 7 ], digits: [ 1, 1 ] }
      known: [ £116.00 ]
    code:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 7, 7 ], digits: [ 0.67, 0.67 ] }
      known: [ TT-1001 ]
    grams:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 3, 3 ], digits: [ 1, 1 ] }
      known: [ "825" ]
    review:
      instances: 2
      fill: 1
      vote: 1
      holders: [ section.reviews > ul ]
    review.text:
      instances: 2
      fill: 1
      vote: 1
      shape: { length: [ 48, 60 ], digits: [ 0, 0 ] }
      known: [ Dry feet after six hours of rain. The laces could be longer., On their second soles and still my first choice. ]
    review.date:
      instances: 2
      fill: 1
      vote: 1
      shape: { length: [ 10, 10 ], digits: [ 1, 1 ] }
      known: [ 2025-10-15, 2025-01-12 ]
