# Articles amid navigation and adverts, pinned by hand. Each .expected.txt guards what cleaning keeps.
version: 1
url: https://shop.example/journal/waxing
patterns:
  title:
    rule: { css: h1 }
  published:
    type: date
    attribute: datetime
    rule: { css: .byline time }
