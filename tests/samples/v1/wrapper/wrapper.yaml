# A wrapper as release 0.1 reads it.
version: 1
extends: shared.yaml
url: [https://shop.example/catalogue]
clean: false
patterns:
  heading:
    required: true
    examples:
      - { page: snapshots/page-1.html, select: h1 }
  season:
    examples:
      - { value: 007 }
  product:
    many: true
    min: 1
    negatives:
      - { page: snapshots/page-1.html, select: "//li[contains(@class, 'sponsored')]" }
    patterns:
      name:
        examples:
          - { page: snapshots/page-1.html, value: [Fell boot, Yard boot, Moor boot], all: true }
      price:
        type: number
        rule: { css: .price }
        match: '[\d.]+'
      link:
        attribute: href
        examples:
          - { page: snapshots/page-1.html, value: /products/1 }
  next:
    rule: { xpath: "//a[@class='next']/@href" }
crawl:
  follow: { next: . }
