<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>The Averlin Courier: Business</title>
  <link>https://courier.example/</link>
  <description>Fictional news, model-written for the newsbeam sample.</description>
  <language>en</language>
  <item>
    <title>Herring quota raised for the first time in six years</title>
    <link>https://courier.example/2026/03/12/herring-quota</link>
    <guid>https://courier.example/2026/03/12/herring-quota</guid>
    <pubDate>Thu, 12 Mar 2026 16:40:00 +0000</pubDate>
    <description>Fishing boats may land 12 percent more herring next season, because stocks have recovered faster than expected.</description>
  </item>
  <item>
    <title>Mortgages to get cheaper as the Bank of Kestrand cuts its interest rate</title>
    <link>https://courier.example/2026/03/12/mortgages-rate-cut</link>
    <guid>https://courier.example/2026/03/12/mortgages-rate-cut</guid>
    <pubDate>Thu, 12 Mar 2026 13:05:00 +0000</pubDate>
    <content:encoded><![CDATA[
      <p>The Bank of Kestrand lowered its interest rate to 2.75 percent on Thursday, after inflation slowed to 1.9 percent.</p>
      <p>The cut will save a household with a typical variable mortgage about 38 crowns a month. The country's three largest lenders said that they would pass it on in full from April 1.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>Dunmarrow steelworks site to become a Velmora battery plant</title>
    <link>https://courier.example/2026/03/12/dunmarrow-steelworks-batteries</link>
    <guid>https://courier.example/2026/03/12/dunmarrow-steelworks-batteries</guid>
    <pubDate>Thu, 12 Mar 2026 11:10:00 +0000</pubDate>
    <description>Velmora Energy has chosen the old Dunmarrow steelworks for a sodium battery plant that will employ 1,500 people. Former steelworkers will be offered the first places on a paid training course.</description>
  </item>
</channel>
</rss>
