# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

version: 1
learnedFrom:
  patterns: 2d7ac861c5085ffd
  snapshots:
    snapshots/last.html: 9ed13e258a7a68ee
    snapshots/page-1.html: d359b7a92d912acd
patterns:
  heading:
    filters:
      - voters:
          - { path: .//h1, tree: { lead: { search: true } }, weight: 1 }
          - { path: .//h1, tree: { label: { go: true } }, weight: 0.97 }
          - { path: ./html/body/div/main/h1, tree: true, weight: 0.92 }
          - { path: .//h1, tree: { grandparent.class: { page: true } }, weight: 0.92 }
          - { path: .//h1, tree: true, weight: 0.92 }
          - { path: .//h1, tree: { next.class: { lead: true } }, weight: 0.92 }
          - { path: .//h1, tree: { outline: { a: true } }, weight: 0.84 }
        shape: { length: [ 5, 5 ], digits: [ 0, 0 ] }
        never: [ Go, Search, Fell boot ]
        traits: [ h1, in main ]
  product:
    filters:
      - voters:
          - { path: .//li, tree: { inner.link: { products/: true } }, weight: 1 }
          - { path: .//li, tree: { inner.class: { photo: true } }, weight: 0.95 }
          - { path: .//li, tree: { inner.class: { name: true } }, weight: 0.95 }
          - { path: .//li, tree: { parent.class: { products: { inner.link: { products/: true } } } }, weight: 0.91 }
          - { path: .//*, tree: { class: { card: { inner.link: { products/: true } } } }, weight: 0.88 }
          - { path: .//li, tree: { parent.word: { product: { inner.link: { products/: true } } } }, weight: 0.87 }
          - { path: ./html/body/div/main/ul/li, tree: { inner.link: { products/: true } }, weight: 0.81 }
        traits: [ li.card, in ul.products, in a list ]
  product.name:
    filters:
      - voters:
          - { path: .//*, tree: { class: { name: true } }, weight: 1 }
          - { path: .//a, tree: { parent.class: { name: true } }, weight: 0.98 }
          - { path: .//h2, tree: { parent.class: { card: true } }, weight: 0.9 }
          - { path: ./h2, tree: true, weight: 0.86 }
          - { path: .//a, tree: { link: { products/: true } }, weight: 0.86 }
          - { path: .//h2, tree: { next.class: { cost: true } }, weight: 0.86 }
          - { path: .//a, tree: { "@href": { present: true } }, weight: 0.86 }
        shape: { length: [ 8, 13 ], digits: [ 0, 0 ] }
        traits: [ h2.name, in the parent, set as a label, a, in h2.name ]
  product.price:
    filters:
      - voters:
          - { path: .//*, tree: { class: { price: true } }, weight: 1 }
          - { path: .//span, tree: { class: { price: true } }, weight: 1 }
          - { path: .//span, tree: { word: { price: true } }, weight: 0.95 }
          - { path: ./p/span, tree: { class: { price: true } }, weight: 0.8 }
          - { path: .//span, tree: { address: { "p[1]/span[1]": true } }, weight: 0.63 }
        shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
        traits: [ span.price, in p.cost ]
    format:
      decimalMark: .
  product.stars:
    filters:
      - voters:
          - { path: .//*, tree: { class: { rating: true } }, cut: \bRated\b\s*(\d.*?)(?:\s*\bof\b|$), weight: 1 }
          - { path: .//p, tree: { label: { "#": true } }, cut: \bRated\b\s*(\d.*?)(?:\s*\bof\b|$), weight: 0.87 }
          - { path: .//p, tree: { previous.class: { cost: true } }, cut: \bRated\b\s*(\d.*?)(?:\s*\bof\b|$), weight: 0.83 }
          - { path: ./p, tree: { class: { rating: true } }, cut: \bRated\b\s*(\d.*?)(?:\s*\bof\b|$), weight: 0.81 }
          - { path: .//p, tree: { outline: { a 9 a 9: true } }, cut: \bRated\b\s*(\d.*?)(?:\s*\bof\b|$), weight: 0.77 }
          - { path: .//p, tree: { position: { "2": true } }, cut: \bRated\b\s*(\d.*?)(?:\s*\bof\b|$), weight: 0.77 }
          - { path: .//p, tree: { starts: { rated: true } }, cut: \bRated\b\s*(\d.*?)(?:\s*\bof\b|$), weight: 0.73 }
        shape: { length: [ 3, 3 ], digits: [ 1, 1 ] }
        traits: [ p.rating, in the parent ]
    format:
      decimalMark: .
  product.colour:
    filters:
      - voters:
          - { path: .//li, tree: { parent.class: { colours: true } }, weight: 1 }
          - { path: .//li, tree: { parent.word: { colour: true } }, weight: 0.86 }
          - { path: ./ul/li, tree: true, weight: 0.79 }
          - { path: .//li, tree: { grandparent.class: { card: true } }, weight: 0.79 }
          - { path: .//li, tree: { parent.tag: { ul: true } }, weight: 0.77 }
          - { path: .//li, tree: { outline: { a: true } }, weight: 0.73 }
          - { path: .//li, tree: true, weight: 0.72 }
        shape: { length: [ 4, 8 ], digits: [ 0, 0 ] }
        traits: [ li, in ul.colours, in a list ]
  product.link:
    filters:
      - voters:
          - { path: .//a, tree: { parent.class: { name: true } }, weight: 1 }
          - { path: .//a, tree: { link: { products/: true } }, weight: 0.96 }
          - { path: .//a, tree: { "@href": { present: true } }, weight: 0.96 }
          - { path: ./h2/a, tree: true, weight: 0.86 }
          - { path: .//a, tree: { grandparent.class: { card: true } }, weight: 0.86 }
          - { path: .//a, tree: { protocol: { http: true } }, weight: 0.86 }
          - { path: .//a, tree: { parent.tag: { h2: true } }, weight: 0.84 }
        shape: { length: [ 31, 32 ], digits: [ 0.04, 0.08 ] }
        traits: [ a, in h2.name, set as a label ]
  next:
    filters:
      - voters:
          - { path: .//*, tree: { class: { next: true } }, weight: 1 }
          - { path: .//a, tree: { class: { next: true } }, weight: 1 }
          - { path: .//a, tree: { text: { Next: true } }, weight: 0.94 }
          - { path: ./html/body/div/main/nav/a, tree: { class: { next: true } }, weight: 0.8 }
          - { path: .//a, tree: { label: { "page # of #": true } }, weight: 0.74 }
          - { path: .//a, tree: { after: { … tarn & tor: true } }, weight: 0.71 }
          - { path: .//a, tree: { previous.tag: { span: true } }, weight: 0.66 }
        shape: { length: [ 37, 37 ], digits: [ 0.03, 0.03 ] }
        key: next
        traits: [ a.next, in nav.pager, in a margin ]
baseline:
  layouts:
    snapshots/last.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, input#query, p.lead, ul.products, nav.pager, li.card, a.previous, span.badge, p.pitch, p.cost, span.price ]
      text: 442
      listed: 565
    snapshots/page-1.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, input#query, p.lead, ul.products, nav.pager, li.card, a.next, span.badge, p.pitch, p.cost, span.price ]
      text: 438
      listed: 1091
  patterns:
    heading:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 5, 5 ], digits: [ 0, 0 ] }
      known: [ Boots ]
    product:
      instances: 24
      fill: 1
      vote: 1
      holders: [ main > ul.products ]
    product.name:
      instances: 24
      fill: 1
      vote: 1
      shape: { length: [ 8, 12 ], digits: [ 0, 0 ] }
      outlines: [ a ]
      known: [ Fell boot, Ridge boot, Glen boot, Holt boot, Orchard boot, Thicket boot ]
      isUnique: true
    product.price:
      instances: 24
      fill: 1
      vote: 1
      shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
      outlines: [ £9 ]
      known: [ £116.00, £161.50, £169.50, £214.00, £82.00, £127.50 ]
      isUnique: true
    product.stars:
      instances: 18
      fill: 0.75
      vote: 1
      shape: { length: [ 3, 3 ], digits: [ 1, 1 ] }
      outlines: [ "9" ]
      known: [ "4.6", "3.8", "4.9", "4.1" ]
    product.colour:
      instances: 48
      fill: 1
      vote: 1
      shape: { length: [ 4, 8 ], digits: [ 0, 0 ] }
      outlines: [ a ]
    product.link:
      instances: 24
      fill: 1
      vote: 1
      shape: { length: [ 31, 32 ], digits: [ 0.04, 0.08 ] }
      outlines: [ a://a.a/a/9 ]
      known: [ https://shop.example/products/1, https://shop.example/products/6, https://shop.example/products/10, https://shop.example/products/15, https://shop.example/products/19, https://shop.example/products/24 ]
      isUnique: true
    next:
      instances: 1
      fill: 0
      vote: 1
      shape: { length: [ 37, 37 ], digits: [ 0.03, 0.03 ] }
      known: [ https://shop.example/catalogue?page=2 ]
      turns: next
