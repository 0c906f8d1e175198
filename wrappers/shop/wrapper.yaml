# A list of records with optional fields, a list inside each record, and a sponsored row to leave out.
version: 1
url: https://shop.example/catalogue
patterns:
  heading:
    examples:
      - { page: snapshots/page-1.html, select: h1 }
  product:
    many: true
    negatives:
      - { page: snapshots/page-1.html, select: li.sponsored }
    patterns:
      name:
        examples:
          - { page: snapshots/page-1.html, value: [Fell boot, Yard boot, Moor boot] }
      price:
        type: number
        examples:
          - { page: snapshots/page-1.html, value: [£116.00, £190.00] }
      stars:
        type: number
        examples:
          - { page: snapshots/page-1.html, select: ".card:first-child", value: 4.6 }
      colour:
        many: true
        examples:
          - { page: snapshots/page-1.html, select: ".card:first-child .colours li" }
      link:
        attribute: href
        examples:
          - { page: snapshots/page-1.html, value: /products/1 }
  next:
    attribute: href
    examples:
      - { page: snapshots/page-1.html, select: a.next }
      - { page: snapshots/last.html, value: [], all: true }
crawl:
  follow: { next: ., product.link: ../product }
