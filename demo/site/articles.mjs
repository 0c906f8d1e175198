export const ARTICLES = [
  {
    slug: 'breaking-in',
    title: 'How to break in leather boots',
    date: '2025-03-03',
    summary: 'Three weeks of short walks will do what no shortcut can.',
    body: `
<p>A new leather boot is a flat hide that has only just been talked into the shape of a foot, and not yet of yours. Breaking it in means teaching the leather where to fold. That takes a few thousand steps, and it goes best when they are spread over weeks.</p>
<p>Begin indoors, in the socks that you mean to walk in. Lace the boots fully and make sure that the tongue lies straight, because the creases of the first evening are the ones that stay. If a toe touches the front on the stairs, change the size now: leather gives in width, but never in length.</p>
<h2>A plan for three weeks</h2>
<ol><li>Wear them about the house for an hour or two a day.</li><li>Walk to the shops, then three miles on level paths.</li><li>Add a hill and a light pack, and stay out for half a day.</li></ol>
<p>Stop as soon as you feel a warm spot, and tape it before it becomes a blister. Do not soak the boots or stand them by a fire to hurry things along. Both soften the leather for a day and shorten its life by years.</p>`,
  },
  {
    slug: 'waxing',
    title: 'Wax, oil or nothing at all',
    date: '2025-04-14',
    summary: 'Most boots are given too much treatment and too little washing.',
    body: `
<p>Mud does more harm to leather than rain. As it dries it draws the oils out of the hide, and its grit saws at the stitching with every step. The best care is therefore also the cheapest: cold water and a soft brush, on the day that you come home.</p>
<p>Treat the leather only when water stops beading on it. Work a thin coat in with your fingers while the boot is still slightly damp, press it well into the seams, and wipe off whatever has not sunk in by morning.</p>
<h2>What suits which leather</h2>
<table><thead><tr><th>Leather</th><th>Treatment</th><th>How often</th></tr></thead><tbody><tr><td>Full-grain</td><td>Beeswax</td><td>Every fifth walk</td></tr><tr><td>Nubuck</td><td>Water-based spray</td><td>Monthly</td></tr><tr><td>Roughout</td><td>Light oil</td><td>Twice a year</td></tr></tbody></table>
<p>More is not better. An over-oiled boot turns slack and stops holding the ankle, and a new sole will not bond to it. When in doubt, wash it, dry it slowly and leave the tin shut.</p>`,
  },
  {
    slug: 'lacing',
    title: 'Three ways to lace for a long descent',
    date: '2025-06-09',
    summary: 'Sore toes are usually a matter of knots, and seldom of size.',
    body: `
<p>On the way up, a boot can be loose at the ankle and nobody minds. On the way down, every step throws the foot forward, and after an hour the toes begin to complain. Two minutes with the laces at the top of the hill will spare them.</p>
<p>The aim is to hold the heel back in its cup without squeezing the instep, where the blood vessels run close under the skin. One even pull from toe to cuff cannot do both, so divide the boot into zones.</p>
<h2>The three knots</h2>
<ul><li>The lock: wrap the laces twice round each other at the bend of the ankle.</li><li>The window: skip one crossing over a tender place.</li><li>The low finish: take the top hooks first and tie off below them.</li></ul>
<p>Laces stretch as they warm and get wet, so check them again after twenty minutes. If your heel still lifts by more than the thickness of a coin, try a thicker insole before you try another boot.</p>`,
  },
  {
    slug: 'resoling',
    title: 'When a boot is worth resoling',
    date: '2025-09-22',
    summary: 'A sound upper can outlast three soles, if you bring it in on time.',
    body: `
<p>Rubber wears out long before good leather does. The outer edge of the heel goes first, then the lugs under the ball of the foot, and one wet morning a slab that you have crossed for years is suddenly slippery. That is the moment to turn the boot over and look.</p>
<p>If the tread is low but the layer above it is untouched, the repair is simple. We cut away the old sole, level the bed, and stitch a new one through the same holes. Once the wear has reached the welt, the job takes twice as long.</p>
<h2>What we cannot mend</h2>
<p>Deep cracks across the toe mean that the leather has dried through, and no stitch will hold in it. The same goes for a heel cup that has collapsed. Press it with your thumb: it should push back.</p>
<blockquote><p>Send both boots, clean and dry, even if only one is worn. They have to stand level afterwards.</p></blockquote>
<p>A resoled pair comes home with new grip and the fit that you spent a year earning, which is something that no new boot can offer.</p>`,
  },
  {
    slug: 'drying',
    title: 'Drying out after a wet day',
    date: '2025-11-17',
    summary: 'Moving air dries a boot. Heat only cooks it.',
    body: `
<p>Sooner or later a stream is deeper than it looked. A soaked boot holds about a cupful of water in its lining and padding, and how you get that water out decides whether the leather is supple or brittle next spring.</p>
<p>Take out the insoles and the laces, fold the tongue forward, and stuff the boot loosely with newspaper. Change the paper after an hour and again before bed. The first filling does most of the work, and left in place it merely keeps the boot damp.</p>
<h2>In a tent or a hut</h2>
<p>Stand the boots on their sides in a draught, well away from the stove. A place that is too hot for your hand is too hot for the glue. In a frost, bring them inside in a bag, because a frozen boot will not open far enough to take a foot.</p>
<p>They will probably still be clammy at breakfast. Put on dry socks all the same and start walking: the warmth of your feet will finish the job by noon.</p>`,
  },
];
