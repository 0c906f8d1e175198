# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

version: 1
learnedFrom:
  patterns: 1c8605103332feca
  snapshots:
    snapshots/api-boots.html: aa89ed6d8be38e6e
patterns:
  item:
    filters:
      - json: true
        voters:
          - { path: .//*, tree: { class: { item: true } }, weight: 1 }
          - { path: .//json-item, tree: { parent.class: { item-list: true } }, weight: 0.98 }
          - { path: .//json-item, tree: true, weight: 0.95 }
          - { path: ./html/body/json--list/json-item, tree: true, weight: 0.86 }
        traits: [ json-item.item, in json--list.item-list, in a list ]
  item.name:
    filters:
      - json: true
        voters:
          - { path: .//*, tree: { class: { name: true } }, weight: 1 }
          - { path: .//json-name, tree: true, weight: 0.95 }
          - { path: .//json-name, tree: { parent.class: { item: true } }, weight: 0.9 }
          - { path: ./json-name, tree: true, weight: 0.86 }
        shape: { length: [ 9, 9 ], digits: [ 0, 0 ] }
        traits: [ json-name.name, in the parent ]
  item.price:
    filters:
      - json: true
        voters:
          - { path: .//*, tree: { class: { price: true } }, weight: 1 }
          - { path: .//json-price, tree: true, weight: 0.95 }
          - { path: .//json-price, tree: { parent.class: { item: true } }, weight: 0.9 }
          - { path: ./json-price, tree: true, weight: 0.86 }
        shape: { length: [ 3, 5 ], digits: [ 1, 1 ] }
        traits: [ json-price.price, in the parent ]
    format:
      decimalMark: .
  next:
    filters:
      - json: true
        voters:
          - { path: .//*, tree: { class: { next: true } }, weight: 1 }
          - { path: .//json-next, tree: true, weight: 0.95 }
          - { path: .//json-next, tree: { parent.class: { Link: true } }, weight: 0.9 }
          - { path: ./html/body/json-link/json-next, tree: true, weight: 0.86 }
        shape: { length: [ 37, 37 ], digits: [ 0.03, 0.03 ] }
        traits: [ json-next.next, in json-link.Link ]
baseline:
  layouts:
    snapshots/api-boots.html:
      landmarks: [ json--list.item-list, json-link.Link, json-next.next ]
      text: 37
      listed: 30
  patterns:
    item:
      instances: 2
      fill: 1
      vote: 1
      isWhole: true
      holders: [ body > json--list.item-list ]
    item.name:
      instances: 2
      fill: 1
      vote: 1
      shape: { length: [ 9, 9 ], digits: [ 0, 0 ] }
      known: [ Fell boot, Yard boot ]
    item.price:
      instances: 2
      fill: 1
      vote: 1
      shape: { length: [ 3, 5 ], digits: [ 1, 1 ] }
      known: [ "116", "153.5" ]
    next:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 37, 37 ], digits: [ 0.03, 0.03 ] }
      known: [ https://shop.example/api/boots?page=2 ]
