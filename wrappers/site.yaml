# A site model. Learning again replaces hosts and the keys below it, and keeps the rest.
version: 1

# The ids of findings that belong to the site. "wrapwright noise accept" adds to them.
accepted: []

# Noise to find wherever it stands. Each item has one of html, text, select and host, and may have a name.
knownNoise: []

# Ad filter lists in the syntax of EasyList, as paths from this file.
filterLists: []

# The domains that the site uses, by what it uses them for.
hosts:
  own:
    - shop.example
  script: []
  style: []
  frame: []
  form: []
  image: []
  link: []

# Fingerprints of the site's own inline code that would otherwise look suspect.
inlineCode: []

# Each kind of element, and the kinds that stand directly inside it.
structure:
  a: [img]
  article.story: [div.advert, figure, h1, h2, p, p.byline, table, ul]
  aside.sidebar: [div.advert, h2, p, ul]
  body: [div.cookie-notice, div.page, footer.footer, header.masthead]
  div#app: [h1, p.lead, table.stock]
  div.advert: [a, small]
  div.cookie-notice: [button, p]
  div.facts: [h1, p.cost, p.delivery, p.description, table.specification]
  div.overlay: [strong]
  div.page: [aside.sidebar, main]
  div.panels: [section]
  div.product: [div.facts, img.photo]
  figure: [img]
  footer.footer: [nav, p]
  form: [button, input#query, label]
  h2.name: [a]
  head: [link, meta, script, title]
  header.masthead: [a.logo, form, nav]
  html: [body, head]
  li: [a, span.day, span.price, span.service, span.time]
  li.card: [h2.name, img.photo, p.cost, p.rating, span.badge, ul.colours]
  li.card.offer: [h2.name, img.photo, p.cost]
  li.card.sponsored: [p.cost, p.pitch, span.badge]
  li.review: [p, time]
  main:
    [
      article.story,
      div#app,
      div.overlay,
      div.panels,
      div.product,
      h1,
      nav.breadcrumbs,
      nav.pager,
      nav.related,
      p.lead,
      section.reviews,
      ul.products
    ]
  nav: [ul]
  nav.breadcrumbs: [a]
  nav.pager: [a.next, a.previous, span]
  nav.related: [h2, ul]
  ol: [li.job]
  p.byline: [time]
  p.cost: [span.price, span.was]
  p.pitch: [a]
  repair-queue: [ol]
  section: [h2, iframe, repair-queue, ul.services, ww-frame]
  section.reviews: [h2, ul]
  table: [tbody, thead]
  table.specification: [tbody]
  table.stock: [tbody, thead]
  tbody: [tr]
  thead: [tr]
  tr: [td, th]
  ul: [li, li.review]
  ul.colours: [li]
  ul.hours: [li]
  ul.products: [li.card, li.card.offer, li.card.sponsored]
  ul.services: [li]
  ww-body.framed: [ul.hours]
  ww-frame: [ww-html]
  ww-html: [ww-body.framed, ww-head]

# What the pages repeat, for "wrapwright clean --site".
template:
  pages: 12
  places:
    - place: body > div.cookie-notice > button
      pages: 12
      content: 0
      repeated:
        - pages: 12
          texts:
            - Accept cookies
    - place: body > div.cookie-notice > p
      pages: 12
      content: 0.04
      repeated:
        - pages: 12
          texts:
            - We use cookies to remember your basket and to count visits.
    - place: body > footer.footer > p
      pages: 12
      content: 0.02
      repeated:
        - pages: 12
          texts:
            - Tarn & Tor is an imaginary shop, made to show Wrapwright at work. Nothing here …
    - place: body > header.masthead > form
      pages: 12
      content: 0
      repeated:
        - pages: 12
          texts:
            - Search
    - place: header.masthead > form > button
      pages: 12
      content: 0
      repeated:
        - pages: 12
          texts:
            - Go
    - place: nav > ul > li
      pages: 12
      content: 0
      repeated:
        - pages: 12
          texts:
            - Catalogue
            - Endless shelf
            - Journal
            - Live catalogue
            - Members
            - Offers
            - Shelf by shelf
            - Stock
            - Workshop
    - place: html > body > header.masthead
      pages: 8
      content: 0
      repeated:
        - pages: 8
          texts:
            - Tarn & Tor
    - place: div.page > main > h1
      pages: 6
      content: 0.25
      repeated:
        - pages: 3
          texts:
            - Boots
    - place: div.page > main > p.lead
      pages: 6
      content: 0.8
      repeated:
        - pages: 3
          texts:
            - Stitched to be resoled, for hills, fields and everything wet between them.
    - place: tbody > tr > td
      pages: 5
      content: 0.75
      repeated:
        - pages: 2
          texts:
            - Cushioned crepe
            - Sand
            - Suede and canvas
            - TT-1001
            - TT-1002
            - TT-1004
    - place: ul.products > li.card > h2.name
      pages: 5
      content: 0.86
      repeated:
        - pages: 3
          texts:
            - Beck boot
            - Crag boot
            - Fell boot
            - Moor boot
            - Ridge boot
            - Scree boot
            - Tarn boot
            - Yard boot
        - pages: 2
          texts:
            - Cairn boot
            - Dale boot
            - Glen boot
            - Heath boot
    - place: ul.products > li.card > p.cost
      pages: 5
      content: 0.84
      repeated:
        - pages: 3
          texts:
            - £7.50
    - place: body > header.masthead > a.logo
      pages: 4
      content: 0
      repeated:
        - pages: 4
          texts:
            - Tarn & Tor
    - place: li.card > ul.colours > li
      pages: 4
      content: 0.5
      repeated:
        - pages: 4
          texts:
            - Chestnut
            - Moss
            - Oxblood
            - Sand
            - Slate
    - place: ul.products > li.card > p.rating
      pages: 4
      content: 0.75
      repeated:
        - pages: 3
          texts:
            - Rated 3.9 of 5
            - Rated 4.2 of 5
            - Rated 4.3 of 5
            - Rated 4.4 of 5
            - Rated 4.6 of 5
            - Rated 4.7 of 5
        - pages: 2
          texts:
            - Rated 3.8 of 5
            - Rated 4.9 of 5
    - place: div.page > main > nav.pager
      pages: 3
      content: 0
    - place: div.product > div.facts > h1
      pages: 3
      content: 0.41
    - place: div.product > div.facts > p.cost
      pages: 3
      content: 0.73
    - place: div.product > div.facts > p.description
      pages: 3
      content: 0.98
    - place: main > nav.related > h2
      pages: 3
      content: 0
      repeated:
        - pages: 3
          texts:
            - You may also like
    - place: main > ul.products > li.card
      pages: 3
      content: 0.39
      repeated:
        - pages: 3
          texts:
            - New
            - Sponsored
    - place: nav.related > ul > li
      pages: 3
      content: 0
      repeated:
        - pages: 2
          texts:
            - Moor boot
            - Ridge boot
    - place: tbody > tr > th
      pages: 3
      content: 0.71
      repeated:
        - pages: 3
          texts:
            - Code
            - Colours
            - Sole
            - Upper
            - Weight
    - place: ul.products > li.card > p.pitch
      pages: 3
      content: 0.64
      repeated:
        - pages: 3
          texts:
            - Drystone dubbin keeps the bog on the outside
    - place: aside.sidebar > ul > li
      pages: 2
      content: 0
      repeated:
        - pages: 2
          texts:
            - Drying out after a wet day
            - How to break in leather boots
            - When a boot is worth resoling
    - place: div.page > aside.sidebar > div.advert
      pages: 2
      content: 0
    - place: div.page > aside.sidebar > h2
      pages: 2
      content: 0.02
      repeated:
        - pages: 2
          texts:
            - More from the journal
            - Newsletter
    - place: div.page > aside.sidebar > p
      pages: 2
      content: 0.01
      repeated:
        - pages: 2
          texts:
            - Subscribe for one letter a month, with routes and offers.
    - place: div.page > main > nav.breadcrumbs
      pages: 2
      content: 0
      repeated:
        - pages: 2
          texts:
            - Home / Journal
    - place: main > article.story > div.advert
      pages: 2
      content: 0.38
    - place: main > article.story > h1
      pages: 2
      content: 0.11
    - place: main > article.story > h2
      pages: 2
      content: 0.84
    - place: main > article.story > p
      pages: 2
      content: 0.96
    - place: main > article.story > p.byline
      pages: 2
      content: 0.08
    - place: main > section.reviews > h2
      pages: 2
      content: 0.77
      repeated:
        - pages: 2
          texts:
            - Reviews
    - place: section.reviews > ul > li.review
      pages: 2
      content: 0.6
    - place: thead > tr > th
      pages: 2
      content: 0.81
    - place: ul > li.review > p
      pages: 2
      content: 0.89
