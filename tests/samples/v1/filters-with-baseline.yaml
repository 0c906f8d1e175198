version: 1
learnedFrom:
  patterns: c0251e7ea6f7718b
  snapshots:
    snapshots/old.html: afb62e7e5e332559
patterns:
  maker:
    filters:
      - voters:
          - { path: .//h2, tree: true, weight: 1 }
          - { path: .//h3, tree: true, weight: 0.9 }
          - { path: .//h2, tree: { class: { maker: true } }, weight: 1 }
baseline:
  layouts:
    snapshots/old.html:
      landmarks: [ header.top, main.content ]
      text: 369
      listed: 0
  patterns:
    maker:
      instances: 1
      fill: 1
      vote: 1
      shape: { length: [ 10, 10 ], digits: [ 0, 0 ] }
      known: [ Tarn & Tor ]
