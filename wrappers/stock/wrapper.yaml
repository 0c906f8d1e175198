# A table that a script draws.
version: 1
url: https://shop.example/live/stock
render: true
ready: table.stock
patterns:
  row:
    many: true
    patterns:
      model:
        examples:
          - value: [Fell boot, Yard boot]
      pairs:
        type: number
        examples:
          - select: tbody tr:nth-child(-n + 2) td:nth-child(3)
      price:
        type: money
        examples:
          - value: [£116.00, £153.50]
