render: false
locale: en-GB
timeout: 20000
viewport: { width: 1280, height: 720 }
headers: { X-Client: sample }
proxy: http://proxy.example:8080
steps:
  - { fill: "getByLabel('Search')", value: boots }
  - { press: Enter }
ready: li.card
each: [{ scroll: end }]
login:
  url: https://shop.example/sign-in
  steps: [{ fill: "#password", value: "${SHOP_PASSWORD}" }, { click: button }]
  loggedOut: form.sign-in
