# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.

version: 1
learnedFrom:
  patterns: 882f80b1f505f158
  snapshots: {}
patterns: {}
baseline:
  layouts:
    snapshots/lacing.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, aside.sidebar, input#query, nav.breadcrumbs, article.story, div.advert, p.byline ]
      text: 1506
      listed: 0
    snapshots/waxing.html:
      landmarks: [ div.cookie-notice, header.masthead, div.page, footer.footer, a.logo, aside.sidebar, input#query, nav.breadcrumbs, article.story, div.advert, p.byline ]
      text: 1464
      listed: 0
  patterns:
    title:
      instances: 2
      fill: 1
      vote: 1
      shape: { length: [ 26, 37 ], digits: [ 0, 0 ] }
      known: [ Three ways to lace for a long descent, "Wax, oil or nothing at all" ]
    published:
      instances: 2
      fill: 1
      vote: 1
      shape: { length: [ 10, 10 ], digits: [ 1, 1 ] }
      known: [ 2025-06-09, 2025-04-14 ]
