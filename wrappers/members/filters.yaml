# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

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
          - { path: .//*, tree: { class: { card: true } }, weight: 0.96 }
          - { path: .//li, tree: { parent.word: { product: true } }, weight: 0.95 }
          - { path: .//li, tree: { inner.link: { products/: true } }, weight: 0.93 }
          - { path: ./html/body/div/main/ul/li, tree: true, weight: 0.88 }
          - { path: .//li, tree: { inner.class: { photo: true } }, weight: 0.88 }
          - { path: .//li, tree: { great-grandparent.class: { page: true } }, weight: 0.88 }
        traits: [ li.card, in ul.products, in a list ]
  product.name:
    filters:
      - voters:
          - { path: .//*, tree: { class: { name: true } }, weight: 1 }
          - { path: .//a, tree: { parent.class: { name: true } }, weight: 0.98 }
          - { path: .//h2, tree: { struck: { "0": true } }, weight: 0.94 }
          - { path: .//h2, tree: { parent.class: { card: true } }, weight: 0.9 }
          - { path: ./h2, tree: true, weight: 0.86 }
          - { path: .//h2, tree: { colour: { "#24221d": true } }, weight: 0.86 }
          - { path: .//h2, tree: { next.class: { cost: true } }, weight: 0.86 }
        shape: { length: [ 9, 10 ], digits: [ 0, 0 ] }
        traits: [ h2.name, in the parent, set as a label, a, in h2.name ]
  product.price:
    filters:
      - voters:
          - { path: .//*, tree: { class: { price: true } }, weight: 1 }
          - { path: .//span, tree: { class: { price: true } }, weight: 1 }
          - { path: .//span, tree: { word: { price: true } }, weight: 0.95 }
          - { path: .//span, tree: { colour: { "#a4471c": true } }, weight: 0.86 }
          - { path: ./p/span, tree: { class: { price: true } }, weight: 0.8 }
          - { path: .//span, tree: { weight: { "700": true } }, weight: 0.78 }
          - { path: .//span, tree: { address: { "p[1]/span[1]": true } }, weight: 0.63 }
        shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
        traits: [ span.price, in p.cost ]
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
      isWhole: true
      holders: [ main > ul.products ]
    product.name:
      instances: 8
      fill: 1
      vote: 1
      shape: { length: [ 9, 10 ], digits: [ 0, 0 ] }
      outlines: [ a ]
      known: [ Fell boot, Yard boot, Scree boot, Tarn boot, Beck boot, Crag boot ]
      isUnique: true
    product.price:
      instances: 8
      fill: 1
      vote: 1
      shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
      outlines: [ £9 ]
      known: [ £96.00, £133.50, £67.50, £104.00, £178.00, £75.50 ]
      isUnique: true
