import { readFileSync } from 'node:fs';
import { scannerFor } from '../../../src/dust/injected/scan.js';
import { learnSiteModel, type SiteModel } from '../../../src/dust/site-model.js';
import { parsePage } from '../../../src/page/parse/parse.js';

export const INJECTIONS: { kind: string; html: string }[] = JSON.parse(
  readFileSync(new URL('../../support/injections.json', import.meta.url), 'utf8'),
);

export const SCRIPT = '<script src="https://stats.example/t.js"></script>';

interface Parts {
  n?: number;
  article?: string;
  added?: string;
  ad?: string;
}

/** A page of a small site that has an analytics script, a menu, an ad slot and linked pictures of its own. */
export const shopPage = ({ n = 9, article = '', added = '', ad = '' }: Parts = {}) => `<!doctype html>
<html><head><title>Boot ${n}</title><link rel="canonical" href="https://www.shop.example/boots/${n}">
<script src="https://cdn.counter.example/c.js"></script>
<script>var token = atob('Ym9vdA${n}'); fetch('/seen?' + token);</script></head>
<body><nav class="menu"><a href="/">Home</a><ul class="more" style="display:none"><li><a href="/sale">Sale</a></li></ul></nav>
<div class="ad-top">${ad}</div>
<main id="item-${n}"><h1>Boot ${n}</h1><p>It costs ${n}9 € and is made by <a href="https://maker${n}.example/">its maker</a>.</p>
<p><a href="https://review${n}.example/"><img src="https://review${n}.example/boot.jpg"></a></p>${article}</main>
<div class="rest"><small>Free returns.</small>${added}</div>
<footer class="foot">© The shop</footer></body></html>`;

export const shopPages = [1, 2, 3, 4, 5].map((n) => shopPage({ n }));
export const shopModel = () => learnSiteModel(shopPages.map((html) => parsePage(html)));
export const shopScanner = (changes: Partial<SiteModel> = {}) => scannerFor({ ...shopModel(), ...changes });
