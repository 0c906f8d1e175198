version: 1
rules:
  - context:
      host: www.{any}
    transformation:
      host: "{1}"
    domains: [www.shop.example]
    support: 40
    falsePositiveRate: 0.002
    example:
      from:
        - https://shop.example/boots/
        - https://www.shop.example/boots/
      to: https://shop.example/boots/

  - transformation: { query: "{sorted}" }
    domains: [shop.example]

  - transformation: { url: "{unescaped}" }
    domains: [shop.example]

  - transformation: { path: "{lowercase}", ?sid: null }
    domains: [shop.example]

  - context: { path: "{any}/index.{html|php}" }
    transformation: { path: "{1}/" }
    domains: [shop.example]

  - context: { path: /view.php, ?title: "{any}", ?action: null }
    transformation: { path: "/wiki/{?title}", ?title: null }
    domains: [shop.example]

  - context: { ?page: "1", otherParameters: null }
    transformation: { ?page: null }
    domains: [shop.example]

  - context: { path: "/{segment}/{id}" }
    transformation: { path: "/{1}/{2:8}" }
    domains: [shop.example]

  - context: { url: "https://shop.example/{letters}/{digits}.{htm|html}" }
    transformation: { url: "https://shop.example/{1}/{2}.htm" }
    domains: [shop.example]
