export const RUNS = Number(process.env.FUZZ_RUNS ?? 1500);
export const HTML = `<title>1</title><div id=a class="x y">2<p class=x>a <b>3</b> b</p><p id=b title=2> a  b </p><p>-1.5</p></div>
<ul id=c><li class=y>1<li title=a><b id=a>b</b><b>2</b><li><p>3</ul><svg viewBox="0 0 1 1"><a id=d>1</a></svg><o:p>b</o:p>`;
