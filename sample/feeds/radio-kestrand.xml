<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>Radio Kestrand</title>
  <link>https://radiokestrand.example/</link>
  <description>Fictional news, model-written for the newsbeam sample.</description>
  <language>en</language>
  <item>
    <title>Sixteen-year-olds win the vote as parliament lowers the voting age</title>
    <link>https://radiokestrand.example/2026/03/12/votes-at-16</link>
    <guid>https://radiokestrand.example/2026/03/12/votes-at-16</guid>
    <pubDate>Thu, 12 Mar 2026 15:55:00 +0000</pubDate>
    <description>Parliament has lowered the voting age in Kestrand to 16, by 96 votes to 71. About 140,000 young people will be able to vote in October's local elections.</description>
  </item>
  <item>
    <title>Ferries to the Skerrin Isles will sail again as crews end strike</title>
    <link>https://radiokestrand.example/2026/03/12/ferries-to-sail-again</link>
    <guid>https://radiokestrand.example/2026/03/12/ferries-to-sail-again</guid>
    <pubDate>Thu, 12 Mar 2026 10:20:00 +0000</pubDate>
    <description>The Seafarers' Union has ended its ferry strike after a deal with Skerrin Ferries on rest between night shifts. Members backed the agreement by 212 votes to 31.</description>
  </item>
  <item>
    <title>Dunmarrow Rovers reach their first cup final in 61 years</title>
    <link>https://radiokestrand.example/2026/03/12/rovers-cup-final</link>
    <guid>https://radiokestrand.example/2026/03/12/rovers-cup-final</guid>
    <pubDate>Thu, 12 Mar 2026 07:30:00 +0000</pubDate>
    <description>A header in the last minute of extra time gave Dunmarrow Rovers a 2-1 win over Ostmere Athletic last night.</description>
  </item>
  <item>
    <title>Averlin flood: the Orrow is falling, with 4,100 people still evacuated</title>
    <link>https://radiokestrand.example/2026/03/12/orrow-falling</link>
    <guid>https://radiokestrand.example/2026/03/12/orrow-falling</guid>
    <pubDate>Thu, 12 Mar 2026 06:10:00 +0000</pubDate>
    <description>The River Orrow has begun to fall in Averlin after soldiers sealed the flood wall. About 4,100 people are out of their homes, the city said.</description>
  </item>
  <item>
    <title>Averlin flood cuts power to 18,000 homes</title>
    <link>https://radiokestrand.example/2026/03/11/averlin-power-cut</link>
    <guid>https://radiokestrand.example/2026/03/11/averlin-power-cut</guid>
    <pubDate>Wed, 11 Mar 2026 15:45:00 +0000</pubDate>
    <description>Water from the River Orrow has shut down the Millgate power station in Averlin, where soldiers are repairing the flood wall and 3,400 people have been evacuated.</description>
  </item>
  <item>
    <title>Ostmere libraries abolish late fines</title>
    <link>https://radiokestrand.example/2026/03/10/library-fines</link>
    <guid>https://radiokestrand.example/2026/03/10/library-fines</guid>
    <pubDate>Tue, 10 Mar 2026 14:00:00 +0000</pubDate>
    <description>Libraries in Ostmere will stop charging for overdue books in April. A trial at two branches brought back 5,000 lapsed readers.</description>
  </item>
</channel>
</rss>
