# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

version: 1
learnedFrom:
  patterns: 56239f0ac0e7040d
  snapshots:
    snapshots/fell-boot.html: a841b1a117ec38de
patterns:
  name:
    filters:
      - voters:
          - data: Product.name
          - { path: .//h1, tree: { lead: { search: true } }, weight: 1 }
          - { path: .//h1, tree: { parent.class: { facts: true } }, weight: 0.97 }
          - { path: .//h1, tree: { label: { go: true } }, weight: 0.97 }
          - { path: ./html/body/div/main/div/div/h1, tree: true, weight: 0.92 }
          - { path: .//h1, tree: true, weight: 0.92 }
          - { path: .//h1, tree: { grandparent.class: { product: true } }, weight: 0.92 }
        shape: { length: [ 9, 9 ], digits: [ 0, 0 ] }
        never: [ Go, Search, £116.00 ]
        traits: [ h1, in div.facts ]
  price:
    filters:
      - voters:
          - { path: .//*, tree: { class: { price: true } }, weight: 1 }
          - { path: .//span, tree: { word: { price: true } }, weight: 0.95 }
          - { path: .//span, tree: { parent.class: { cost: true } }, weight: 0.9 }
          - { path: .//p, tree: { is-currency: { yes: true } }, weight: 0.86 }
          - { path: .//span, tree: { lead: { search: true } }, weight: 0.84 }
          - { path: ./html/body/div/main/div/div/p/span, tree: true, weight: 0.78 }
          - { path: .//p, tree: { next.class: { description: true } }, weight: 0.78 }
        shape: { length: [ 7, 7 ], digits: [ 1, 1 ] }
        never: [ Fell boot, Go, Code ]
        traits: [ p.cost, in div.facts, span.price, in p.cost ]
    format:
      decimalMark: .
  code:
    filters:
      - voters:
          - data: Product.sku
          - { path: .//td, tree: { label: { code: true } }, weight: 1 }
          - { path: .//td, tree: { lead: { code: true } }, weight: 0.85 }
          - { path: .//td, tree: { after: { upper: true } }, weight: 0.74 }
          - { path: .//td, tree: { parent.row: { header: true } }, weight: 0.72 }
          - { path: .//td, tree: { outline: { a-9: true } }, weight: 0.68 }
          - { path: .//td, tree: { parent.position: { "1": true } }, weight: 0.66 }
        shape: { length: [ 7, 7 ], digits: [ 0.67, 0.67 ] }
        key: code
        never: [ Code, Upper, Full-grain leather ]
        traits: [ td, in tr ]
  grams:
    filters:
      - voters:
          - { path: .//td, tree: { label: { weight: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 1 }
          - { path: .//td, tree: { lead: { weight: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.83 }
          - { path: .//td, tree: { parent.label: { cushioned crepe: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.78 }
          - { path: .//td, tree: { after: { colour: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.77 }
          - { path: .//td, tree: { outline: { 9 a: true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.71 }
          - { path: .//td, tree: { parent.position: { "4": true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.69 }
          - { path: .//td, tree: { parent.holds: { "# g": true } }, cut: ^(\d.*?)(?:\s*\bg\b|$), weight: 0.63 }
        shape: { length: [ 3, 3 ], digits: [ 1, 1 ] }
        key: weight
        never: [ Weight, Cushioned crepe, Colours, "Chestnut, Moss, Slate" ]
        traits: [ td, in tr ]
  review:
    filters:
      - voters:
          - { path: .//li, tree: { parent.label: { review: true } }, weight: 1 }
          - { path: .//*, tree: { class: { review: true } }, weight: 0.98 }
          - { path: .//li, tree: { ancestor.class: { reviews: true } }, weight: 0.96 }
          - { path: ./html/body/div/main/section/ul/li, tree: true, weight: 0.84 }
          - { path: .//li, tree: { ancestor.tag: { section: true } }, weight: 0.81 }
          - { path: .//li, tree: { inner.tag: { time: true } }, weight: 0.77 }
          - { path: .//li, tree: { inner.@datetime: { present: true } }, weight: 0.77 }
        traits: [ li.review, in ul, in a list ]
  review.text:
    filters:
      - voters:
          - { path: .//p, tree: { parent.class: { review: true } }, weight: 1 }
          - { path: ./p, tree: true, weight: 0.86 }
          - { path: .//p, tree: { parent.word: { review: true } }, weight: 0.84 }
          - { path: .//p, tree: { next.tag: { time: true } }, weight: 0.8 }
          - { path: .//p, tree: { after: { "#-#-#": true } }, weight: 0.79 }
          - { path: .//p, tree: true, weight: 0.79 }
          - { path: .//p, tree: { parent.tag: { li: true } }, weight: 0.77 }
        shape: { length: [ 48, 60 ], digits: [ 0, 0 ] }
        traits: [ p, in the parent ]
  review.date:
    filters:
      - voters:
          - { path: .//time, tree: { parent.class: { review: true } }, weight: 1 }
          - { path: ./time, tree: true, weight: 0.96 }
          - { path: .//time, tree: { is-date: { yes: true } }, weight: 0.96 }
          - { path: .//time, tree: true, weight: 0.96 }
          - { path: .//time, tree: { "@datetime": { present: true } }, weight: 0.96 }
          - { path: .//time, tree: { outline: { 9-9-9: true } }, weight: 0.87 }
          - { path: .//time, tree: { parent.tag: { li: true } }, weight: 0.84 }
        shape: { length: [ 10, 10 ], digits: [ 1, 1 ] }
        traits: [ time, in the parent ]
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
      labels: [ Code ]
    grams:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 3, 3 ], digits: [ 1, 1 ] }
      known: [ "825" ]
      labels: [ Weight ]
    review:
      instances: 2
      fill: 1
      vote: 1
      isWhole: true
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
