# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the node with the most weight is taken.

version: 1
learnedFrom:
  patterns: c792ee54d9187151
  snapshots:
    snapshots/page-1.html: a16f11a4d7b48f2c
patterns:
  heading:
    filters:
      - voters:
          - { path: .//h1, tree: true, weight: 1 }
          - { path: ./html/body/h1, tree: true, weight: 0.97 }
          - { path: .//h1, tree: { after: { fell boot: true } }, weight: 0.93 }
          - { path: .//h1, tree: { next.tag: { ul: true } }, weight: 0.88 }
          - { path: .//h1, tree: { parent.tag: { body: true } }, weight: 0.87 }
          - { path: .//h1, tree: { outline: { a: true } }, weight: 0.86 }
          - { path: .//h1, tree: { parent.holds: { yard boot: true } }, weight: 0.86 }
        shape: { length: [ 5, 5 ], digits: [ 0, 0 ] }
        never: [ Fell boot, £116.00 ]
  season:
    filters:
      - voters:
          - { path: .//span, tree: { label: { season: true } }, weight: 1 }
          - { path: .//*, tree: { class: { season: true } }, weight: 0.97 }
          - { path: .//span, tree: { word: { season: true } }, weight: 0.91 }
          - { path: .//span, tree: { is-number: { yes: true } }, weight: 0.82 }
          - { path: .//span, tree: { parent.label: { "#": true } }, weight: 0.71 }
          - { path: ./html/body/p/span, tree: true, weight: 0.7 }
          - { path: .//span, tree: { after: { next: true } }, weight: 0.67 }
        shape: { length: [ 3, 3 ], digits: [ 1, 1 ] }
        never: [ Season, £190.00, Next ]
  product:
    filters:
      - voters:
          - { path: .//*, tree: { class: { card: { inner.link: { products/: true } } } }, weight: 1 }
          - { path: .//li, tree: { inner.link: { products/: true } }, weight: 0.95 }
          - { path: .//li, tree: { inner.class: { name: { inner.link: { products/: true } } } }, weight: 0.91 }
          - { path: .//li, tree: { parent.tag: { ul: { inner.link: { products/: true } } } }, weight: 0.89 }
          - { path: ./html/body/ul/li, tree: { inner.link: { products/: true } }, weight: 0.89 }
          - { path: .//li, tree: { word: { card: { inner.link: { products/: true } } } }, weight: 0.89 }
          - { path: .//li, tree: { inner.link: { products/: true } }, weight: 0.83 }
  product.name:
    filters:
      - voters:
          - { path: .//*, tree: { class: { name: true } }, weight: 1 }
          - { path: .//a, tree: { word: { name: true } }, weight: 0.93 }
          - { path: .//a, tree: { parent.class: { card: true } }, weight: 0.9 }
          - { path: .//a, tree: { link: { products/: true } }, weight: 0.83 }
          - { path: .//a, tree: { "@href": { present: true } }, weight: 0.82 }
          - { path: ./a, tree: true, weight: 0.72 }
          - { path: .//a, tree: { protocol: { http: true } }, weight: 0.71 }
        shape: { length: [ 9, 9 ], digits: [ 0, 0 ] }
  product.price:
    filters: []
    format:
      decimalMark: .
  product.link:
    filters:
      - voters:
          - { path: .//*, tree: { class: { name: true } }, weight: 1 }
          - { path: .//a, tree: { parent.class: { card: true } }, weight: 0.97 }
          - { path: .//a, tree: { link: { products/: true } }, weight: 0.89 }
          - { path: .//a, tree: { word: { name: true } }, weight: 0.89 }
          - { path: .//a, tree: { "@href": { present: true } }, weight: 0.88 }
          - { path: ./a, tree: true, weight: 0.78 }
          - { path: .//a, tree: { protocol: { http: true } }, weight: 0.77 }
        shape: { length: [ 31, 31 ], digits: [ 0.04, 0.04 ] }
baseline:
  layouts:
    snapshots/page-1.html:
      landmarks: [ a.next, li.card, span.season, a.name, b.price ]
      text: 37
      listed: 54
  patterns:
    heading:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 5, 5 ], digits: [ 0, 0 ] }
      known: [ Boots ]
    season:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 3, 3 ], digits: [ 1, 1 ] }
      known: [ "007" ]
    product:
      instances: 3
      fill: 1
      vote: 1
      holders: [ body > ul ]
    product.name:
      instances: 3
      fill: 1
      vote: 1
      shape: { length: [ 9, 9 ], digits: [ 0, 0 ] }
      known: [ Fell boot, Yard boot, Moor boot ]
    product.price:
      instances: 3
      fill: 1
      vote: 1
      shape: { length: [ 6, 6 ], digits: [ 1, 1 ] }
      known: [ "116.00", "153.50", "190.00" ]
    product.link:
      instances: 3
      fill: 1
      vote: 1
      shape: { length: [ 31, 31 ], digits: [ 0.04, 0.04 ] }
      known: [ https://shop.example/products/1, https://shop.example/products/2, https://shop.example/products/3 ]
    next:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 37, 37 ], digits: [ 0.03, 0.03 ] }
      known: [ https://shop.example/catalogue?page=2 ]
