# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the node with the most weight is taken.

version: 1
learnedFrom:
  patterns: e7cb3a29cb9c5223
  snapshots:
    snapshots/members.html: 72bf27f747b798f1
needsRendering: true
patterns:
  product:
    filters:
      - voters:
          - { path: .//li, tree: { parent.class: { products: true } }, weight: 1 }
          - { path: .//*, tree: { class: { card: true } }, weight: 0.95 }
          - { path: .//li, tree: { parent.word: { product: true } }, weight: 0.94 }
          - { path: .//li, tree: { inner.link: { products/: true } }, weight: 0.9 }
          - { path: ./html/body/div/main/ul/li, tree: true, weight: 0.85 }
          - { path: .//li, tree: { grandparent.tag: { main: true } }, weight: 0.82 }
          - { path: .//li, tree: { grandparent.label: { go: true } }, weight: 0.82 }
  product.name:
    filters:
      - voters:
          - { path: .//*, tree: { class: { name: true } }, weight: 1 }
          - { path: .//h2, tree: { word: { name: true } }, weight: 0.93 }
          - { path: .//h2, tree: { struck: { "0": true } }, weight: 0.92 }
          - { path: .//h2, tree: { parent.class: { card: true } }, weight: 0.9 }
          - { path: .//h2, tree: true, weight: 0.86 }
          - { path: .//h2, tree: { colour: { "#24221d": true } }, weight: 0.85 }
          - { path: ./h2, tree: true, weight: 0.83 }
        shape: { length: [ 9, 10 ], digits: [ 0, 0 ] }
  product.price:
    filters:
      - voters:
          - { path: .//*, tree: { class: { price: true } }, weight: 1 }
          - { path: .//span, tree: { word: { price: true } }, weight: 0.93 }
          - { path: .//p, tree: { is-currency: { yes: true } }, weight: 0.85 }
          - { path: .//span, tree: { colour: { "#a4471c": true } }, weight: 0.85 }
          - { path: .//span, tree: { weight: { "700": true } }, weight: 0.72 }
          - { path: .//p, tree: { colour: { "#24221d": true } }, weight: 0.7 }
          - { path: ./p, tree: { class: { cost: true } }, weight: 0.62 }
        shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
    format:
      decimalMark: .
baseline:
  layouts:
    snapshots/members.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, input#query, p.lead, ul.products ]
      text: 336
      listed: 358
  patterns:
    product:
      instances: 8
      fill: 1
      vote: 1
      holders: [ main > ul.products ]
    product.name:
      instances: 8
      fill: 1
      vote: 1
      shape: { length: [ 9, 10 ], digits: [ 0, 0 ] }
      outlines: [ a ]
      known: [ Fell boot, Yard boot, Scree boot, Tarn boot, Beck boot, Crag boot ]
    product.price:
      instances: 8
      fill: 1
      vote: 0.96
      shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
      outlines: [ £9 ]
      known: [ £96.00, £133.50, £67.50, £104.00, £178.00, £75.50 ]
