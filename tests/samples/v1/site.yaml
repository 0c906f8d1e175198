# A site model. Learning again replaces hosts and the keys below it, and keeps the rest.
version: 1

# The ids of findings that belong to the site. "wrapwright noise accept" adds to them.
accepted:
  - script:accepted.example

# Noise to find wherever it stands. Each item has one of html, text, select and host, and may have a name.
knownNoise:
  - {name: Phone scam, text: Ask for Bob}
  - {html: "<p class=tip>Order today</p>"}
  - {select: "[data-campaign]"}
  - {host: ads.counter.example}

# Ad filter lists in the syntax of EasyList, as paths from this file.
filterLists: []

# The domains that the site uses, by what it uses them for.
hosts:
  own:
    - shop.example
  script:
    - counter.example
  style: []
  frame: []
  form: []
  image:
    - review1.example
    - review2.example
    - review3.example
    - review4.example
    - review5.example
  link:
    - maker1.example
    - maker2.example
    - maker3.example
    - maker4.example
    - maker5.example
    - review1.example
    - review2.example
    - review3.example
    - review4.example
    - review5.example

# Fingerprints of the site's own inline code that would otherwise look suspect.
inlineCode:
  - 0ccba2ad3178

# Each kind of element, and the kinds that stand directly inside it.
structure:
  a:outbound: [img]
  body: [div.ad-top, div.rest, footer.foot, main#item-*, nav.menu]
  div.rest: [small]
  head: [link, script, title]
  html: [body, head]
  li: [a]
  main#item-*: [h1, p]
  nav.menu: [a, ul.more:undisplayed]
  p: [a:outbound]
  ul.more:undisplayed: [li]

# What the pages repeat, for "wrapwright clean --site".
template:
  pages: 5
  places:
    - place: body > main > p
      pages: 5
      content: 0.9
    - place: html > body > div.rest
      pages: 5
      content: 0
      repeated:
        - pages: 5
          texts:
            - Free returns.
    - place: html > body > footer.foot
      pages: 5
      content: 0
      repeated:
        - pages: 5
          texts:
            - © The shop
    - place: html > body > nav.menu
      pages: 5
      content: 0
      repeated:
        - pages: 5
          texts:
            - Home
    - place: nav.menu > ul.more > li
      pages: 5
      content: 0
      repeated:
        - pages: 5
          texts:
            - Sale
