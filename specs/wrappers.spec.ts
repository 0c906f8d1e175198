import { defineWrapperSpecs } from 'wrapwright/test';

process.env.SHOP_PASSWORD = 'dry-socks-42';

// Every wrapper and snapshot. `wrapperOrigin` in playwright.config.ts sends the @live tests to the demo shop.
defineWrapperSpecs('wrappers', { live: true });
