# Every key and feature that version 2 adds.

version: 2
learnedFrom:
  patterns: c792ee54d9187151
  snapshots: {}
answers: [ /api/boots ]
patterns:
  shown:
    filters:
      - voters:
          - { path: .//h1/text(), tree: true }
          - { path: .//a, tree: { step: { "1": true } }, weight: 0.1 }
        until: [ small ]
        unclipped: true
        traits: [ "#text", in h1 ]
    doubts:
      - { code: example-unfit, message: An example was left out. }
  fetched:
    filters:
      - voters:
          - { path: .//json-name, tree: true }
        json: true
baseline:
  layouts: {}
  patterns:
    shown: { instances: 1, fill: 1, vote: 1, isUnique: true, labels: [ name ], turns: next, isWhole: true }
  templates:
    - { snapshots: [ snapshots/list.html ], landmarks: [ main ], fills: { shown: 1 } }
