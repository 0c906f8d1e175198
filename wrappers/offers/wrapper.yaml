# The old and the new price have the same markup. Only a browser sees which one is struck through.
version: 1
url: https://shop.example/offers
render: true
patterns:
  offer:
    many: true
    patterns:
      name:
        examples:
          - value: [Fell boot, Yard boot, Moor boot]
      price:
        type: number
        examples:
          - value: [£116.00, £153.50, £190.00]
