# Values in a shadow root and in a frame, on a page with a strict Content-Security-Policy.
version: 1
url: https://shop.example/workshop
render: true
ready: .job
patterns:
  job:
    many: true
    examples:
      - value: ["Fell boot, new soles", "Moor boot, new heels"]
  hours:
    many: true
    patterns:
      day:
        examples:
          - value: [Weekdays, Saturday]
      time:
        examples:
          - value: ["9:00 to 17:30", "9:00 to 13:00"]
