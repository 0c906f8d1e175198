# Rules that give duplicate URLs one key. The first rule that changes a URL is applied, until none does.
# In a context, null means that the part is absent; in a transformation, that it is dropped.

version: 1
rules:
  - context: {}
    transformation:
      query: "{sorted}"
    domains: [shop.example]
    support: 52
    falsePositiveRate: 0
    example:
      from:
        - https://shop.example/products/11
        - https://shop.example/products/11?utm_source=mail&utm_campaign=w11
      to: https://shop.example/products/11

  - context:
      ?currency: gbp
      ?lang: en
    transformation:
      ?currency: null
      ?lang: null
    domains: [shop.example]
    support: 47
    falsePositiveRate: 0
    example:
      from:
        - https://shop.example/products/21
        - https://shop.example/products/21?currency=gbp&lang=en
      to: https://shop.example/products/21

  - context:
      ?utm_campaign: "{any}"
      ?utm_source: journal
    transformation:
      ?utm_campaign: null
    domains: [shop.example]
    support: 16
    falsePositiveRate: 0
    example:
      from:
        - https://shop.example/products/11
        - https://shop.example/products/11?utm_source=journal&utm_campaign=w7
      to: https://shop.example/products/11

  - context:
      ?utm_source: "{any}"
      ?utm_campaign: "{any}"
    transformation:
      ?utm_source: null
      ?utm_campaign: null
    domains: [shop.example]
    support: 25
    falsePositiveRate: 0
    example:
      from:
        - https://shop.example/products/11
        - https://shop.example/products/11?utm_source=mail&utm_campaign=w11
      to: https://shop.example/products/11

  - context:
      ?sid: "{any}"
    transformation:
      ?sid: null
    domains: [shop.example]
    support: 32
    falsePositiveRate: 0
    example:
      from:
        - https://shop.example/products/15
        - https://shop.example/products/15?sid=777aaa77a7a7aa77777a7a77
      to: https://shop.example/products/15

  - context:
      path: /products/{digits}/index.html
    transformation:
      path: /products/{1}
    domains: [shop.example]
    support: 27
    falsePositiveRate: 0
    example:
      from:
        - https://shop.example/products/11
        - https://shop.example/products/11/index.html
      to: https://shop.example/products/11

  - context:
      ?utm_source: "{any}"
    transformation:
      ?utm_source: null
    domains: [shop.example]
    support: 16
    falsePositiveRate: 0
    example:
      from:
        - https://shop.example/products/11
        - https://shop.example/products/11?utm_source=journal&utm_campaign=w7
      to: https://shop.example/products/11
