# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the node with the most weight is taken.

version: 1
learnedFrom:
  patterns: afbe2902334faa00
  snapshots:
    snapshots/workshop.html: f428a0df26667bfe
patterns:
  job:
    filters:
      - voters:
          - { path: .//*, tree: { class: { job: true } }, weight: 1 }
          - { path: .//li, tree: { class: { job: true } }, weight: 1 }
          - { path: .//li, tree: { word: { job: true } }, weight: 0.93 }
          - { path: .//li, tree: { parent.label: { on the bench: true } }, weight: 0.76 }
          - { path: .//li, tree: { parent.tag: { ol: true } }, weight: 0.72 }
          - { path: ./html/body/div/main/div/section/repair-queue/ol/li, tree: true, weight: 0.72 }
          - { path: .//li, tree: { ancestor.tag: { repair-queue: true } }, weight: 0.71 }
        shape: { length: [ 20, 22 ], digits: [ 0, 0 ] }
  hours:
    filters:
      - voters:
          - { path: .//li, tree: { parent.label: { opening hour: true } }, weight: 1 }
          - { path: .//li, tree: { grandparent.label: { opening hour: true } }, weight: 0.98 }
          - { path: .//li, tree: { parent.class: { hours: true } }, weight: 0.97 }
          - { path: .//li, tree: { parent.word: { hour: true } }, weight: 0.91 }
          - { path: .//li, tree: { ancestor.class: { framed: true } }, weight: 0.88 }
          - { path: ./html/body/div/main/div/section/ww-frame/ww-html/ww-body/ul/li, tree: true, weight: 0.82 }
          - { path: .//li, tree: { ancestor.tag: { ww-body: true } }, weight: 0.81 }
  hours.day:
    filters:
      - voters:
          - { path: .//*, tree: { class: { day: true } }, weight: 1 }
          - { path: .//span, tree: { class: { day: true } }, weight: 1 }
          - { path: .//span, tree: { word: { day: true } }, weight: 0.93 }
          - { path: ./span, tree: { class: { day: true } }, weight: 0.77 }
          - { path: .//span, tree: { next.class: { time: true } }, weight: 0.7 }
          - { path: .//span, tree: { position: { "1": true } }, weight: 0.67 }
          - { path: .//span, tree: { next.tag: { span: true } }, weight: 0.61 }
        shape: { length: [ 6, 8 ], digits: [ 0, 0 ] }
  hours.time:
    filters:
      - voters:
          - { path: .//*, tree: { class: { time: true } }, weight: 1 }
          - { path: .//span, tree: { class: { time: true } }, weight: 1 }
          - { path: .//span, tree: { word: { time: true } }, weight: 0.93 }
          - { path: ./span, tree: { class: { time: true } }, weight: 0.77 }
          - { path: .//span, tree: { previous.class: { day: true } }, weight: 0.73 }
          - { path: .//span, tree: { position: { "2": true } }, weight: 0.67 }
          - { path: .//span, tree: { outline: { 9:9 a 9:9: true } }, weight: 0.65 }
        shape: { length: [ 6, 13 ], digits: [ 0, 0.78 ] }
baseline:
  layouts:
    snapshots/workshop.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, input#query, p.lead, div.panels, div.overlay, ul.services, span.service, span.price, ww-body.framed, ul.hours ]
      text: 466
      listed: 125
  patterns:
    job:
      instances: 3
      fill: 1
      vote: 1
      shape: { length: [ 20, 22 ], digits: [ 0, 0 ] }
      known: [ "Fell boot, new soles", "Moor boot, new heels", "Tarn boot, restitching" ]
      holders: [ repair-queue > ol ]
    hours:
      instances: 3
      fill: 1
      vote: 1
      holders: [ ww-body.framed > ul.hours ]
    hours.day:
      instances: 3
      fill: 1
      vote: 1
      shape: { length: [ 6, 8 ], digits: [ 0, 0 ] }
      known: [ Weekdays, Saturday, Sunday ]
    hours.time:
      instances: 3
      fill: 1
      vote: 0.96
      shape: { length: [ 6, 13 ], digits: [ 0, 0.78 ] }
      known: [ 9:00 to 17:30, 9:00 to 13:00, Closed ]
