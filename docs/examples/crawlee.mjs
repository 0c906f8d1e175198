// Crawlee fetches and queues, and Wrapwright reads. Usage: node crawlee.mjs WRAPPERS_FOLDER URL
import { CheerioCrawler } from '@crawlee/cheerio';
import { loadWrapper } from 'wrapwright';

const [wrappers, start] = process.argv.slice(2);
const list = await loadWrapper(`${wrappers}/shop`);
const product = await loadWrapper(`${wrappers}/product`);

const crawler = new CheerioCrawler({
  async requestHandler({ body, request, addRequests, pushData }) {
    const url = request.loadedUrl;
    if (request.label === 'product') return pushData(await product.extract(body, { url }));
    const { data } = await list.extract(body, { url });
    await addRequests(data.product.map(({ link }) => ({ url: link, label: 'product' })));
    if (data.next) await addRequests([data.next]);
  },
});
await crawler.run([start]);
await crawler.exportData('products.json');
