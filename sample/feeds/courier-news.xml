<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>The Averlin Courier</title>
  <link>https://courier.example/</link>
  <description>Fictional news, model-written for the newsbeam sample.</description>
  <language>en</language>
  <item>
    <title>Averlin gets 90 million crowns and an inquiry as the Orrow flood recedes</title>
    <link>https://courier.example/2026/03/12/flood-wall-inquiry</link>
    <guid>https://courier.example/2026/03/12/flood-wall-inquiry</guid>
    <pubDate>Thu, 12 Mar 2026 17:50:00 +0000</pubDate>
    <content:encoded><![CDATA[
      <p>Averlin will receive 90 million crowns to rebuild after the River Orrow flood, Prime Minister Tovan Reske said on Thursday during a visit to the old town.</p>
      <p>The flood has forced 4,600 people from their homes, according to the city's latest count. Mayor Ilsa Brennock said that the first families could return to Millgate on Saturday.</p>
      <p>An independent inquiry will examine why the flood wall at Tanners' Quay failed. Inspectors reported cracks in the wall last autumn, according to documents seen by the Courier.</p>
      <p>Each flooded household can claim an emergency grant of 2,500 crowns.</p>
      <p>Sign up for our morning newsletter.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>Parliament lowers the voting age to 16</title>
    <link>https://courier.example/2026/03/12/voting-age-sixteen</link>
    <guid>https://courier.example/2026/03/12/voting-age-sixteen</guid>
    <pubDate>Thu, 12 Mar 2026 15:20:00 +0000</pubDate>
    <content:encoded><![CDATA[
      <p>Kestrand's parliament voted on Thursday to lower the voting age from 18 to 16, adding about 140,000 young people to the electoral roll.</p>
      <p>The bill passed by 96 votes to 71 after two opposition parties backed it. The change will first apply at the local elections in October.</p>
      <p>Opponents had called for a referendum, arguing that parliament should not choose its own electorate.</p>
      <p>Secondary schools will be required to register pupils as voters and to teach a short course on elections.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>Retired bus driver wins the Halloran Prize with her first novel</title>
    <link>https://courier.example/2026/03/12/novel-prize</link>
    <guid>https://courier.example/2026/03/12/novel-prize</guid>
    <pubDate>Thu, 12 Mar 2026 12:00:00 +0000</pubDate>
    <description>Maren Oakhollow, 68, won the Halloran Prize for fiction with The Last Stop but One, which she wrote during breaks at the depot.</description>
  </item>
  <item>
    <title>Soldiers race to close Averlin's flood wall as 3,400 leave their homes</title>
    <link>https://courier.example/2026/03/11/soldiers-flood-wall</link>
    <guid>https://courier.example/2026/03/11/soldiers-flood-wall</guid>
    <pubDate>Wed, 11 Mar 2026 12:05:00 +0000</pubDate>
    <content:encoded><![CDATA[
      <p>Six hundred soldiers were working on Wednesday to close the breach in Averlin's flood wall, as the River Orrow flood forced 3,400 people from their homes.</p>
      <p>About 18,000 homes are without electricity after water entered the Millgate power station.</p>
      <p>St Odran's Hospital moved 85 patients to Ostmere by helicopter and ambulance when its basement generators flooded.</p>
      <p>The Kestrand Water Agency expects the Orrow to begin falling on Thursday.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>Ferry crews strike over night shifts, cutting off the Skerrin Isles</title>
    <link>https://courier.example/2026/03/11/ferry-strike-begins</link>
    <guid>https://courier.example/2026/03/11/ferry-strike-begins</guid>
    <pubDate>Wed, 11 Mar 2026 08:30:00 +0000</pubDate>
    <content:encoded><![CDATA[
      <p>Ferry crews began a strike over night shifts on Wednesday, halting all sailings between Ostmere and the Skerrin Isles.</p>
      <p>The Seafarers' Union says that a new rota at Skerrin Ferries leaves crews only seven hours of rest between shifts.</p>
      <p>About 9,000 islanders depend on the ferries for food, fuel and post. Skerrin Ferries said that it was ready to talk.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>Averlin old town under water as the Orrow bursts its banks</title>
    <link>https://courier.example/2026/03/10/averlin-old-town-flooded</link>
    <guid>https://courier.example/2026/03/10/averlin-old-town-flooded</guid>
    <pubDate>Tue, 10 Mar 2026 09:15:00 +0000</pubDate>
    <content:encoded><![CDATA[
      <p>About 1,200 people were moved from their homes in Averlin on Tuesday after the River Orrow burst its banks and flooded the old town.</p>
      <p>A 40-metre stretch of the flood wall at Tanners' Quay gave way shortly after 3 a.m., according to the Kestrand Water Agency. The river reached a record 6.4 metres.</p>
      <p>Mayor Ilsa Brennock declared a state of emergency and urged residents to stay away from the river. "Houses can be dried out, so please do not go back for your things," she said.</p>
      <p>The Lantern Bridge is closed to all traffic, and four schools are serving as shelters.</p>
      <p>Sign up for our morning newsletter.</p>
    ]]></content:encoded>
  </item>
</channel>
</rss>
