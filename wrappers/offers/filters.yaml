# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

version: 1
learnedFrom:
  patterns: dfa7fec90cc2a67e
  snapshots:
    snapshots/offers.html: 2befdc8db8d1f6c2
needsRendering: true
patterns:
  offer:
    filters:
      - voters:
          - { path: .//*, tree: { class: { offer: true } }, weight: 1 }
          - { path: .//*, tree: { class: { card: true } }, weight: 0.94 }
          - { path: .//li, tree: { ancestor.class: { products: true } }, weight: 0.9 }
          - { path: .//li, tree: { ancestor.class: { page: true } }, weight: 0.9 }
          - { path: ./html/body/div/main/ul/li, tree: true, weight: 0.86 }
          - { path: .//li, tree: { colour: { "#24221d": true } }, weight: 0.86 }
          - { path: .//li, tree: { inner.class: { photo: true } }, weight: 0.86 }
        traits: [ li.card.offer, in ul.products, in a list ]
  offer.name:
    filters:
      - voters:
          - { path: .//*, tree: { class: { name: true } }, weight: 1 }
          - { path: .//h2, tree: { struck: { "0": true } }, weight: 0.94 }
          - { path: .//h2, tree: { parent.class: { card: true } }, weight: 0.9 }
          - { path: .//h2, tree: { parent.class: { offer: true } }, weight: 0.9 }
          - { path: ./h2, tree: true, weight: 0.86 }
          - { path: .//h2, tree: { colour: { "#24221d": true } }, weight: 0.86 }
          - { path: .//h2, tree: { previous.class: { photo: true } }, weight: 0.86 }
        shape: { length: [ 9, 10 ], digits: [ 0, 0 ] }
        traits: [ h2.name, in the parent, set as a label ]
  offer.price:
    filters:
      - voters:
          - { path: .//span, tree: { struck: { "0": true } }, weight: 1 }
          - { path: .//*, tree: { class: { price: { struck: { "0": true } } } }, weight: 0.93 }
          - { path: .//span, tree: { colour: { "#a4471c": true } }, weight: 0.92 }
          - { path: .//span, tree: { weight: { "700": true } }, weight: 0.83 }
          - { path: ./p/span, tree: { struck: { "0": true } }, weight: 0.81 }
        shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
        traits: [ span.price, in p.cost, in a list ]
    format:
      decimalMark: .
baseline:
  layouts:
    snapshots/offers.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, input#query, p.lead, ul.products ]
      text: 327
      listed: 314
  patterns:
    offer:
      instances: 12
      fill: 1
      vote: 1
      isWhole: true
      holders: [ main > ul.products ]
    offer.name:
      instances: 12
      fill: 1
      vote: 1
      shape: { length: [ 9, 10 ], digits: [ 0, 0 ] }
      outlines: [ a ]
      known: [ Fell boot, Moor boot, Tarn boot, Crag boot, Glen boot, Dale boot ]
      isUnique: true
    offer.price:
      instances: 12
      fill: 1
      vote: 1
      shape: { length: [ 6, 7 ], digits: [ 1, 1 ] }
      outlines: [ £9 ]
      known: [ £116.00, £190.00, £124.00, £95.50, £169.50, £103.50 ]
      isUnique: true
