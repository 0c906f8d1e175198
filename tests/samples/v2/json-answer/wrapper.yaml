version: 1

# What `check` and `crawl` visit.
url: https://shop.example/api/boots

# What to extract. After a change here, run `wrapwright learn` on this folder.
patterns:
  item:
    many: true
    patterns:
      name:
        examples:
          - { page: snapshots/api-boots.html, value: [Fell boot, Yard boot] }
      price:
        type: number
        examples:
          - { page: snapshots/api-boots.html, value: ["116", "153.5"] }
  next:
    type: url
    examples:
      - { page: snapshots/api-boots.html, value: https://shop.example/api/boots?page=2 }

# The links that `crawl` follows, and the wrapper that reads the page behind each.
crawl:
  follow:
    next: .

snooze: { until: 2027-03-01, reason: The API is being replaced }
