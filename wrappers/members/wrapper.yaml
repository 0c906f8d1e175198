# A page behind a login. The password comes from the environment.
version: 1
url: https://shop.example/members
render: true
login:
  url: /sign-in
  steps:
    - { fill: "#username", value: member }
    - { fill: "#password", value: "${SHOP_PASSWORD}" }
    - { press: Enter }
patterns:
  product:
    many: true
    patterns:
      name:
        examples:
          - value: [Fell boot, Yard boot]
      price:
        type: number
        examples:
          - value: [£96.00, £133.50]
