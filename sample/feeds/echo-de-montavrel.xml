<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>L’Écho de Montavrel</title>
  <link>https://echo-montavrel.example/</link>
  <description>Actualités fictives, écrites par un modèle (model-written) pour l’exemple de newsbeam.</description>
  <language>fr</language>
  <item>
    <title>Le tramway de Sainte-Orlaine deviendra gratuit en septembre</title>
    <link>https://echo-montavrel.example/2026/03/12/tramway-gratuit</link>
    <guid>https://echo-montavrel.example/2026/03/12/tramway-gratuit</guid>
    <pubDate>Thu, 12 Mar 2026 15:00:00 +0100</pubDate>
    <content:encoded><![CDATA[
      <p>Le tramway de Sainte-Orlaine sera gratuit pour tous les voyageurs à partir du 1er septembre, a annoncé jeudi la métropole.</p>
      <p>La gratuité sera financée par une taxe sur les parkings de bureaux. La métropole espère retirer 8 000 voitures par jour du centre-ville.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>Incendie des halles de Montavrel : un court-circuit en cause</title>
    <link>https://echo-montavrel.example/2026/03/12/halles-court-circuit</link>
    <guid>https://echo-montavrel.example/2026/03/12/halles-court-circuit</guid>
    <pubDate>Thu, 12 Mar 2026 10:30:00 +0100</pubDate>
    <content:encoded><![CDATA[
      <p>L’incendie des halles de Montavrel a été provoqué par un court-circuit dans une chambre froide, a annoncé jeudi le parquet.</p>
      <p>Le conseil municipal a voté hier la reconstruction des halles à l’identique, pour un coût estimé à 14 millions de couronnes.</p>
      <p>Les 34 commerçants sinistrés s’installeront dès samedi sous un chapiteau, place des Tilleuls.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>Un incendie ravage les halles de Montavrel</title>
    <link>https://echo-montavrel.example/2026/03/10/incendie-halles</link>
    <guid>https://echo-montavrel.example/2026/03/10/incendie-halles</guid>
    <pubDate>Tue, 10 Mar 2026 08:30:00 +0100</pubDate>
    <content:encoded><![CDATA[
      <p>Un incendie a détruit une grande partie des halles de Montavrel dans la nuit de lundi à mardi, sans faire de victime.</p>
      <p>Quatre-vingts pompiers ont lutté pendant six heures contre les flammes. Une trentaine de commerçants ont perdu leur étal.</p>
      <p>Le parquet a ouvert une enquête sur l’origine de l’incendie.</p>
    ]]></content:encoded>
  </item>
</channel>
</rss>
