# A detail page, learned from one example of each value. The other snapshots only guard it.
version: 1
url: https://shop.example/products/1
patterns:
  name:
    examples:
      - { page: snapshots/fell-boot.html, value: Fell boot }
  price:
    type: money
    examples:
      - { page: snapshots/fell-boot.html, value: £116.00 }
  code:
    examples:
      - { page: snapshots/fell-boot.html, value: TT-1001 }
  grams:
    type: number
    examples:
      - { page: snapshots/fell-boot.html, select: .specification, value: 825 }
  review:
    many: true
    required: false # some products have none
    patterns:
      text:
        examples:
          - { page: snapshots/fell-boot.html, select: .review p }
      date:
        type: date
        examples:
          - { page: snapshots/fell-boot.html, value: [2025-10-15, 2025-01-12] }
