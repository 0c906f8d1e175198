# Every key and feature that a filter of version 1 can hold.

version: 1
learnedFrom:
  patterns: c792ee54d9187151
  snapshots: {}
patterns:
  everything:
    filters:
      - voters:
          - { data: Product.name, cut: (.+), split: ",", weight: 1.2 }
          - { path: ./p//node(), tree: { "@rel": { "!missing": false, "!other": true } }, line: true, weight: 1 }
          - { path: .//*, tree: { tag: { x: true } }, weight: 1 }
          - { path: .//*, tree: { class: { x: true } }, weight: 1 }
          - { path: .//*, tree: { id: { x: true } }, weight: 1 }
          - { path: .//*, tree: { word: { x: true } }, weight: 1 }
          - { path: .//*, tree: { style: { x: true } }, weight: 1 }
          - { path: .//*, tree: { protocol: { x: true } }, weight: 1 }
          - { path: .//*, tree: { link: { x: true } }, weight: 1 }
          - { path: .//*, tree: { host: { x: true } }, weight: 1 }
          - { path: .//*, tree: { label: { x: true } }, weight: 1 }
          - { path: .//*, tree: { row-label: { x: true } }, weight: 1 }
          - { path: .//*, tree: { lead: { x: true } }, weight: 1 }
          - { path: .//*, tree: { after: { x: true } }, weight: 1 }
          - { path: .//*, tree: { heading: { x: true } }, weight: 1 }
          - { path: .//*, tree: { topic: { x: true } }, weight: 1 }
          - { path: .//*, tree: { column: { x: true } }, weight: 1 }
          - { path: .//*, tree: { row: { x: true } }, weight: 1 }
          - { path: .//*, tree: { holds: { x: true } }, weight: 1 }
          - { path: .//*, tree: { children: { x: true } }, weight: 1 }
          - { path: .//*, tree: { text: { x: true } }, weight: 1 }
          - { path: .//*, tree: { starts: { x: true } }, weight: 1 }
          - { path: .//*, tree: { ends: { x: true } }, weight: 1 }
          - { path: .//*, tree: { outline: { x: true } }, weight: 1 }
          - { path: .//*, tree: { position: { x: true } }, weight: 1 }
          - { path: .//*, tree: { position-from-end: { x: true } }, weight: 1 }
          - { path: .//*, tree: { turn: { x: true } }, weight: 1 }
          - { path: .//*, tree: { address: { x: true } }, weight: 1 }
          - { path: .//*, tree: { colour: { x: true } }, weight: 1 }
          - { path: .//*, tree: { weight: { x: true } }, weight: 1 }
          - { path: .//*, tree: { size: { x: true } }, weight: 1 }
          - { path: .//*, tree: { struck: { x: true } }, weight: 1 }
          - { path: .//*, tree: { is-date: { x: true } }, weight: 1 }
          - { path: .//*, tree: { is-year: { x: true } }, weight: 1 }
          - { path: .//*, tree: { is-number: { x: true } }, weight: 1 }
          - { path: .//*, tree: { is-currency: { x: true } }, weight: 1 }
          - { path: .//*, tree: { is-city: { x: true } }, weight: 1 }
          - { path: .//*, tree: { is-country: { x: true } }, weight: 1 }
          - { path: .//*, tree: { is-continent: { x: true } }, weight: 1 }
          - { path: .//*, tree: { "@itemprop": { x: true } }, weight: 1 }
          - { path: .//*, tree: { parent.class: { x: true } }, weight: 1 }
          - { path: .//*, tree: { grandparent.class: { x: true } }, weight: 1 }
          - { path: .//*, tree: { great-grandparent.class: { x: true } }, weight: 1 }
          - { path: .//*, tree: { ancestor.class: { x: true } }, weight: 1 }
          - { path: .//*, tree: { previous.class: { x: true } }, weight: 1 }
          - { path: .//*, tree: { next.class: { x: true } }, weight: 1 }
          - { path: .//*, tree: { inner.class: { x: true } }, weight: 1 }
        run: true
        hidden: true
        struck: true
        notes: true
        shape: { length: [ 1, 9 ], digits: [ 0, 1 ] }
        key: price
        caption: follower
        site: video
        otherColumns: [ name ]
        never: [ "Was:" ]
