version: 1

# What `check` and `crawl` visit.
url: https://shop.example/boots/1

# Pages are read in Chromium. Without this they are read by plain HTTP, which is faster.
render: true

# What to extract. After a change here, run `wrapwright learn` on this folder.
patterns:
  warehouse:
    examples:
      - { page: snapshots/boots-1.html, value: Kendal }
