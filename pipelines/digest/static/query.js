// Written by newsbeam, which replaces this file.
// Queries, as newsbeam.core.query reads, matches and weighs them. A test holds the two together.
var newsbeam = globalThis.newsbeam ?? {};
(() => {
  const PLAIN_LETTERS = { œ: "oe", æ: "ae", ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
  const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"].map((name) => `\\p{sc=${name}}`).join("");
  const JOINERS = "\\-‐‑–'’";
  const GAP = `(?:[${JOINERS} \\t\\r]+\\n?|\\n)[ \\t]*`;
  const OPERATOR = /(?<![\p{L}\p{N}_])(?:AND|OR|NOT)(?![\p{L}\p{N}_])|(?:^|[\s,(-])"|[\p{L}\p{N}_]\*(?:$|[\s,)"])|[^\s,]\s+-[\p{L}\p{N}_(]/u;
  const TOKEN = /-(?=[^\s-])|"[^"]*"\*?|[(),"]|[^\s()",]+/gu;
  const [IN_TITLE, PARTLY_IN_TITLE, IN_TEXT, DOUBTFUL] = [20, 10, 4, 1];

  const fold = (text) =>
    text.replaceAll("™", " ").normalize("NFKD").toLowerCase()
      .replace(/[\u0300-\u036f\xad]+/g, "")
      .replace(/[œæßøłđıς]/g, (letter) => PLAIN_LETTERS[letter]);
  const hasLetter = (text) => /[\p{L}\p{N}]/u.test(fold(text));

  // Each part of a query has `test(foldedText)`, and `patterns` for the phrases that it asks for.
  function phrase(text, isPrefix = false) {
    const words = fold(text).split(new RegExp(`[\\s${JOINERS}]+`, "u")).filter(Boolean).map((word) => [...word]);
    const literal = (word) => word.map((letter) => `\\u{${letter.codePointAt(0).toString(16)}}`).join("");
    const isSpaced = (letter) => !new RegExp(`[${UNSPACED}]`, "u").test(letter);
    const inWord = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
    const start = isSpaced(words[0][0]) ? `(?<!${inWord})` : "";
    const end = !isSpaced(words.at(-1).at(-1)) ? "" : isPrefix ? `(?:${inWord})*` : `(?!${inWord})`;
    const pattern = new RegExp(start + words.map(literal).join(GAP) + end, "u");
    const first = words[0].join("");
    return { test: (text) => text.includes(first) && pattern.test(text), patterns: [pattern] };
  }

  function group(alternatives, exclusions) {
    if (!alternatives.length) throw new SyntaxError("nothing to look for");
    return {
      test: (text) => alternatives.some((parts) => parts.every((part) => part.test(text))) && !exclusions.some((part) => part.test(text)),
      patterns: alternatives.flat().flatMap((part) => part.patterns),
    };
  }

  function parsePhrases(text) {
    const parts = text.split(",").map((part) => part.trim()).filter(Boolean);
    if (!parts.every(hasLetter)) throw new SyntaxError("a phrase has no letter");
    const isExcluded = (part) => part.startsWith("-");
    return group(parts.filter((part) => !isExcluded(part)).map((part) => [phrase(part)]), parts.filter(isExcluded).map((part) => phrase(part)));
  }

  // These take tokens off the front of the list.
  function parseGroup(tokens) {
    const [alternatives, exclusions] = [[], []];
    do {
      const [wanted, negated, excluded] = parseAlternative(tokens);
      exclusions.push(...excluded, ...(wanted.length ? [] : negated));
      if (wanted.length) alternatives.push([group([wanted], negated)]);
    } while (["OR", ","].includes(tokens[0]) && tokens.shift());
    return group(alternatives, exclusions);
  }

  function parseAlternative(tokens) {
    const kinds = { wanted: [], NOT: [], "-": [] };
    const hasEnded = () => [undefined, "OR", ",", ")"].includes(tokens[0]);
    let count = 0;
    do {
      if (count++ && tokens[0] === "AND") tokens.shift();
      const kind = ["NOT", "-"].includes(tokens[0]) ? tokens.shift() : "wanted";
      const isAnd = kind === "wanted" && tokens[0] === "and";
      const atom = parseAtom(tokens);
      if (atom && !(isAnd && (count > 1 || !hasEnded()))) kinds[kind].push(atom);
    } while (!hasEnded());
    return Object.values(kinds);
  }

  function parseAtom(tokens) {
    const token = tokens.shift();
    if ([undefined, "AND", "OR", "NOT", "-", ",", ")", '"'].includes(token)) throw new SyntaxError("a word is missing");
    if (token === "(") {
      const inner = parseGroup(tokens);
      if (tokens.shift() !== ")") throw new SyntaxError("a parenthesis is open");
      return inner;
    }
    const bare = token.replaceAll('"', "").trim();
    return hasLetter(bare) && phrase(bare.replace(/\*+$/, ""), bare.endsWith("*"));
  }

  // Null where the text is no query.
  function parseQuery(typed) {
    const text = typed.replace(/[“”„«»]/g, '"').replace(/[，、]/g, ",");
    try {
      if (!OPERATOR.test(text) && text.includes(",")) return parsePhrases(typed.replace(/[，、]/g, ","));
      // A dash that stands alone is a sign like any other, and excludes nothing.
      const tokens = text.replace(/^[,\s]+|[,\s]+$/g, "").replace(/(?<![^\s()",])-(?!\S)/g, "&").match(TOKEN) ?? [];
      const query = parseGroup(tokens);
      return tokens.length ? null : query;
    } catch (error) {
      if (error instanceof SyntaxError) return null;
      throw error;
    }
  }

  function weight(query, foldedTitle, isSure) {
    if (!isSure) return DOUBTFUL;
    return query.test(foldedTitle) ? IN_TITLE : query.patterns.some((one) => one.test(foldedTitle)) ? PARTLY_IN_TITLE : IN_TEXT;
  }

  function relevance(weight, articles) {
    const about = weight / IN_TITLE;
    return Number(((about / articles) * Math.log1p(about)).toFixed(9));
  }

  Object.assign(newsbeam, { fold, parseQuery, weight, relevance });
})();
