<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>澜汀日报</title>
  <link>https://lantingribao.example/</link>
  <description>虚构新闻，由模型撰写（model-written），用作 newsbeam 的示例。</description>
  <language>zh</language>
  <item>
    <title>澜汀博物馆下月起开放夜场</title>
    <link>https://lantingribao.example/2026/03/12/night-museum</link>
    <guid>https://lantingribao.example/2026/03/12/night-museum</guid>
    <pubDate>Thu, 12 Mar 2026 14:00:00 +0800</pubDate>
    <description>澜汀博物馆将从4月起每周五延长开放至晚上10时，观众可免费预约。</description>
  </item>
  <item>
    <title>云屿跨海大桥正式通车，进岛只需15分钟</title>
    <link>https://lantingribao.example/2026/03/12/bridge-opens</link>
    <guid>https://lantingribao.example/2026/03/12/bridge-opens</guid>
    <pubDate>Thu, 12 Mar 2026 11:00:00 +0800</pubDate>
    <content:encoded><![CDATA[
      <p>云屿跨海大桥12日上午正式通车，从澜汀市区到云屿岛的时间由90分钟缩短至15分钟。</p>
      <p>澜汀市交通局表示，大桥通车后第一个月免收通行费，并将开通三条公交线路。</p>
      <p>为保护附近海域的白海豚，大桥夜间将调暗景观照明。</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>云屿跨海大桥完成荷载试验，即将通车</title>
    <link>https://lantingribao.example/2026/03/10/bridge-load-test</link>
    <guid>https://lantingribao.example/2026/03/10/bridge-load-test</guid>
    <pubDate>Tue, 10 Mar 2026 10:00:00 +0800</pubDate>
    <content:encoded><![CDATA[
      <p>连接澜汀市与云屿岛的云屿跨海大桥10日完成荷载试验，各项指标均符合设计要求。</p>
      <p>云屿跨海大桥全长12.6公里，建设历时五年。试验期间，48辆重型卡车同时驶上主桥。</p>
    ]]></content:encoded>
  </item>
</channel>
</rss>
