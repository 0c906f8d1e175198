const QUEUE = ['Fell boot, new soles', 'Moor boot, new heels', 'Tarn boot, restitching'];

/** The page's own query goes along, so that paging and `?mode=` reach the server. */
async function load(path, extra = {}) {
  const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...extra });
  return (await fetch(query.size ? `${path}?${query}` : path)).json();
}

async function fill(slot) {
  slot.innerHTML = (await load(slot.dataset.source)).markup;
}

function growOn(trigger) {
  const list = trigger.previousElementSibling;
  let isLoading = false;
  async function grow() {
    if (isLoading) return;
    isLoading = true;
    const { markup, isLast } = await load('/api/cards', { from: list.children.length });
    list.insertAdjacentHTML('beforeend', markup);
    if (isLast) trigger.remove();
    isLoading = false;
  }
  if (trigger.dataset.on === 'click') return trigger.addEventListener('click', grow);
  const observer = new IntersectionObserver(async (entries) => {
    if (!entries.at(-1).isIntersecting) return;
    observer.unobserve(trigger);
    await grow();
    // Observing afresh reports a trigger that is still in view, as it is in a tall window.
    observer.observe(trigger);
  });
  observer.observe(trigger);
}

function drawQueue(host) {
  const list = document.createElement('ol');
  for (const textContent of QUEUE) {
    list.append(Object.assign(document.createElement('li'), { className: 'job', textContent }));
  }
  const style = new CSSStyleSheet();
  style.replaceSync('ol { margin: 0; padding-left: 1.25rem } li { padding: .4rem 0 }');
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [style];
  root.append(list);
}

const notice = document.querySelector('.cookie-notice');
notice.querySelector('button').addEventListener('click', () => notice.remove());
document.querySelectorAll('[data-source]').forEach(fill);
document.querySelectorAll('.more').forEach(growOn);
document.querySelectorAll('repair-queue').forEach(drawQueue);
