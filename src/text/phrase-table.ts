/**
 * What pages say, by meaning, in many languages. Phrases are separated by commas, and each is a regular expression that
 * matches whole words in lower case.
 */
export const PHRASES = {
  next: `next, older, forward, weiter, vorwärts, vor, nächste[rs]?, ältere, suivante?s?, siguientes?, successiv[aoi],
    avanti, próxim[ao]s?, seguinte, següent, volgende, oudere, nästa, næste, neste, seuraava, następn[aey], dalej,
    další, ďalšia, ďalej, következő, următo(?:area|r|rul), înainte, sljedeća, sledeća, naslednja, kitas, järgmine,
    nākamā, sonraki, ileri, berikutnya, selanjutnya, tiếp(?: theo)?, sau, επόμεν[ηοα], далее, дальше, впер[её]д,
    след(?:ующая|ующие|ующий)?, наступна, далі, следваща, הבא, التالية?, بعدی, अगला, ถัดไป, ต่อไป, 下一?[页頁], [后後]一?[页頁],
    次へ?, 다음`,
  previous: `prev, previous, newer, zurück, vorherige[rs]?, neuere, précédente?s?, anterior(?:es)?, precedent[ei],
    indietro, vorige, nieuwere, föregående, forrige, edellinen, poprzedni[ae]?, wstecz, předchozí, predchádzajúca,
    előző, anterioară, înapoi, prethodna, prejšnja, ankstesnis, eelmine, iepriekšējā, önceki, sebelumnya, trước,
    προηγούμεν[ηοα], назад, пред(?:ыдущая|ыдущие|ыдущий)?, попередня, предишна, הקודם, السابقة?, قبلی, पिछला, ก่อนหน้า,
    上一?[页頁], 前一?[页頁], 前へ?, 이전`,
  more: `(?:load |show |view |see )?more, mehr(?: laden| anzeigen)?, weitere, (?:voir |afficher )plus, (?:ver |cargar )?más,
    (?:ver |carregar )?mais, (?:mostra |carica )altr[io], meer(?: laden)?, visa fler, (?:pokaż )?więcej, daha fazla,
    (?:показать |загрузить )?ещ[её], المزيد, (?:加载|查看)?更多, もっと見る, 더 보기`,
  /** Words that may stand beside those for paging. */
  pagingFiller: `the, go, to, pages?, link, url, href, button, btn, posts?, results?, entries, items?, articles?, zur,
    seite, beiträge, einträge, la, p[aáà]gina, entradas, berichten, sida, side, sivu, stron[ay], strana, stránka, oldal,
    sayfa, halaman, trang, σελίδα, страница, сторінка, עמוד, الصفحة, صفحه, पृष्ठ, पेज, หน้า, の, ページ, 件, へ, 페이지`,

  /** What a shop calls the code of an article. */
  sku: `sku, asin, (?:item|article|product|part|stock|catalog(?:ue)?|style|order|ad|listing|lot) ?(?:#|no|nr|number|code|id|ref),
    ref(?:erence)?, art(?:ikel)?[. -]{0,2}(?:nr|no|nummer), art, (?:bestell|produkt|vare|tuote)-?(?:nr|nummer|numero|code),
    réf(?:érence)?, code (?:article|produit), numéro d\\S+ ?(?:article|objet), referencia, referência, c[óo]d(?:igo|ice)?,
    numero (?:oggetto|articolo), k[óo]d, nr (?:ref|kat\\w*), numer (?:ref|kat)\\w*, indeks, cikkszám, šifra, \\w*kood, kods,
    (?:ürün|stok) kodu, κωδικός, артикул, арт, код, מק"ט, קוד מוצר, رمز المنتج, 货号, 貨號, 商品[编編][号號], 品番, 商品(?:番号|コード),
    상품 ?(?:번호|코드), 품번`,
  buy: `add to (?:\\w+ )?(?:cart|basket|bag|trolley), buy(?: it)?(?: now)?, warenkorb, einkaufswagen, kaufen, au panier, acheter,
    (?:al|a la) (?:carr\\w+|cesta), comprar, acquista, winkel(?:wagen|mand)\\w*, (?:i|till) (?:varukorg|kurv|handlekurv)\\w*,
    do koszyka, do košíku, kosárba, în coș, sepete ekle, в корзину, купить, купити, 加入[购購]物[车車], カートに入れる, 장바구니`,
  /** What stands before a price that no longer holds. */
  formerPrice: `was, rrp, msrp, (?:list|regular|original|retail|old|previous) price, compare at, uvp, statt, vorher,
    (?:ancien prix|prix conseillé), au lieu de, antes, pvp, precio (?:normal|anterior), listino, anziché, adviesprijs,
    ord(?:inarie)? pris, (?:stara|poprzednia) cena, původní cena, старая цена, 原[价價], 定価, 정가`,
  /** What stands beside an amount that is not the price of the thing: an instalment, a saving, a fee. */
  otherAmount: `save, savings?, off, shipping, delivery, postage, orders?, per, month(?:ly)?, mo, payments?, insta\\w+ments?,
    \\d+ ?x, sparen, versand\\w*, monat\\w*, raten?, économi\\w+, livraison, mois, ahorr\\w+, env[íi]o, cuotas?, mes, frete,
    parcelas?, juros, risparmi\\w*, spedizione, mese, verzend\\w+, maand, dostawa, raty?, doprava, доставка, экономия, мес,
    [运運][费費], 送料, 배송비`,

  birth: `born, birth(?:day|date)?, d\\.?o\\.?b, geboren, geburts(?:tag|datum), naissance, née? le, nacimiento, nascita,
    nascimento, geboortedatum, född, urodzenia, narození, doğum, рождения, 出生, 生日, 生年月日, 생년월일`,

  /** A bot check or a refusal. */
  challenge: `^(?:just a|one) moment\\W*$, ^(?:403 )?forbidden$, attention required!,
    access (?:to this page has been )?denied, pardon our interruption,
    request (?:was |has been )?(?:blocked|rejected|unsuccessful), you (?:have been|are|were) (?:blocked|rate.limited),
    too many requests, rate limit (?:exceeded|reached), unusual (?:traffic|activity),
    checking (?:your browser|if the site connection),
    (?:verify|verifying|confirm|prove) (?:that )?you(?:'re| are) (?:a )?(?:human|not a), are you (?:a )?(?:human|robot),
    (?:robot|security|bot) check, human verification, not a robot, kein roboter, zugriff verweigert, zu viele anfragen,
    pas un robot, accès refusé, (?:soy|eres) un robot, acceso denegado, non sono un robot, accesso negato,
    não sou um robô, acesso negado, geen robot, toegang geweigerd, nie jestem robotem, robot değilim, не робот,
    доступ запрещ[её]н, 人机验证, 访问被拒绝, ロボットではありません, アクセスが拒否されました, 로봇이 아닙니다`,
  /** The site is down, or the page is gone. */
  outage: `(?:service|temporarily) unavailable, (?:down for|under|undergoing|scheduled) maintenance, bad gateway,
    gateway time-?out, internal server error, ^(?:error )?404(?! \\w+s\\b), page not found, seite nicht gefunden,
    wartungsarbeiten, page (?:introuvable|non trouvée), site en maintenance, página no encontrada, en mantenimiento,
    pagina non trovata, página não encontrada, pagina niet gevonden, nie znaleziono strony, sayfa bulunamadı,
    страница не найдена, технические работы, 页面不存在, 页面未找到, ページが見つかりません, メンテナンス中,
    페이지를 찾을 수 없습니다`,
  /** Words that tell of a failure only on a page that says little else. */
  failure: `not (?:be )?found, no longer (?:exists|available), (?:does not|doesn't) exist, nicht gefunden, introuvable,
    no encontrad[ao], forbidden, just a moment, enable javascript, (?:server|unexpected) error,
    error (?:occurred|[45]\\d\\d), went wrong, ^(?:error|40[34]|50[023])`,
  signIn: `(?:log|sign)[ _-]?(?:in|on), session (?:has )?(?:expired|timed out), anmelde(?:n|seite|formular)?, anmeldung,
    einloggen, connexion, se connecter, iniciar sesi[oó]n, inloggen, accedi, entrar, logga in, zaloguj, logowanie,
    přihlášení, giriş yap, войти, авторизация, تسجيل الدخول, 登录, 登入, ログイン, 로그인`,
  /** In place of a value that only members see. */
  locked: `(?:please )?(?:(?:log|sign) ?(?:in|up)|register|subscribe|upgrade)(?: (?:to|for) (?:view|see|read|unlock|show|reveal|price)|$),
    (?:log|sign) ?in required, (?:for )?(?:members|subscribers) only, (?:bitte )?(?:anmelden|einloggen)(?:\\W+um|$),
    nur für (?:mitglieder|abonnenten), connectez-vous, réservé aux (?:membres|abonnés), inici[ae] sesión, accedi per,
    faça login, log in om, zaloguj się, войдите, 登录后, ログインして, 로그인 후`,
  noItems: `no (?:\\w+ )?(?:results?|matches|items|products|records|entries|listings)(?! in (?:your|the) ),
    0 (?:results|matches), (?:no|0) [\\w ]{2,30} (?:found|match(?:es|ed)?), nothing (?:was )?(?:found|to show|matche[sd]),
    (?:\\w*not|\\w+n't) (?:find|match) any(?:thing)?, keine (?:ergebnisse|treffer), aucun résultat, sin resultados,
    no se (?:han )?encontra(?:ron|do), nessun risultato, nenhum resultado, geen resultaten, inga resultat, brak wyników,
    sonuç bulunamadı, ничего не найдено, لا توجد نتائج, 没有找到, 暂无(?:数据|结果), 見つかりませんでした, 결과가 없습니다`,
  loading: `loading, please wait, wird geladen, chargement, cargando, caricamento, carregando, ładowanie, yükleniyor,
    загрузка, 加载中, 正在加载, 読み込み中, 로딩 중`,
};
