# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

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
          - { path: .//li, tree: { parent.label: { on the bench: true } }, weight: 0.79 }
          - { path: ./html/body/div/main/div/section/repair-queue/ol/li, tree: true, weight: 0.78 }
          - { path: .//li, tree: { topic: { the: true } }, weight: 0.78 }
          - { path: .//li, tree: { ancestor.tag: { ol: true } }, weight: 0.75 }
          - { path: .//li, tree: { outline: { "a, a": true } }, weight: 0.71 }
        shape: { length: [ 20, 20 ], digits: [ 0, 0 ] }
        traits: [ li.job, in ol, in a list ]
  hours:
    filters:
      - voters:
          - { path: .//li, tree: { parent.label: { opening hour: true } }, weight: 1 }
          - { path: .//li, tree: { ancestor.class: { hours: true } }, weight: 0.96 }
          - { path: .//li, tree: { ancestor.word: { hour: true } }, weight: 0.91 }
          - { path: .//li, tree: { ancestor.class: { framed: true } }, weight: 0.88 }
          - { path: ./html/body/div/main/div/section/ww-frame/ww-html/ww-body/ul/li, tree: true, weight: 0.84 }
          - { path: .//li, tree: { inner.class: { day: true } }, weight: 0.84 }
          - { path: .//li, tree: { inner.class: { time: true } }, weight: 0.84 }
        traits: [ li, in ul.hours, in a list ]
  hours.day:
    filters:
      - voters:
          - { path: .//*, tree: { class: { day: true } }, weight: 1 }
          - { path: .//span, tree: { class: { day: true } }, weight: 1 }
          - { path: ./span, tree: { class: { day: true } }, weight: 0.8 }
          - { path: .//span, tree: { next.class: { time: true } }, weight: 0.78 }
          - { path: .//span, tree: { position: { "1": true } }, weight: 0.71 }
          - { path: .//span, tree: { position-from-end: { "2": true } }, weight: 0.71 }
          - { path: .//span, tree: { next.tag: { span: true } }, weight: 0.66 }
        shape: { length: [ 6, 8 ], digits: [ 0, 0 ] }
        traits: [ span.day, in the parent ]
  hours.time:
    filters:
      - voters:
          - { path: .//*, tree: { class: { time: true } }, weight: 1 }
          - { path: .//span, tree: { class: { time: true } }, weight: 1 }
          - { path: ./span, tree: { class: { time: true } }, weight: 0.8 }
          - { path: .//span, tree: { previous.class: { day: true } }, weight: 0.78 }
          - { path: .//span, tree: { position: { "2": true } }, weight: 0.71 }
          - { path: .//span, tree: { position-from-end: { "1": true } }, weight: 0.71 }
          - { path: .//span, tree: { previous.tag: { span: true } }, weight: 0.66 }
        shape: { length: [ 6, 13 ], digits: [ 0, 0.78 ] }
        traits: [ span.time, in the parent ]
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
      isWhole: true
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
      vote: 1
      shape: { length: [ 6, 13 ], digits: [ 0, 0.78 ] }
      known: [ 9:00 to 17:30, 9:00 to 13:00, Closed ]
