// AWS guides, with questions and pages labelled by the authors of siagholami/aws-documentation.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export function retrieval(data) {
  const read = (name) => readFileSync(join(data, "retrieval", name));
  const lines = (bytes) => bytes.toString().trim().split("\n");
  const records = (bytes) => lines(bytes).map((line) => JSON.parse(line));
  const answers = new Map(lines(read("qrels.tsv")).map((line) => line.split("\t")));
  return {
    pages: records(gunzipSync(read("corpus.jsonl.gz"))),
    questions: records(read("queries.jsonl")).map((question) => ({
      ...question,
      page: answers.get(question.id),
    })),
  };
}

/** nDCG@10 by page, where one page is right. */
export function ndcg(ids, page) {
  const rank = [...new Set(ids)].slice(0, 10).indexOf(page);
  return rank < 0 ? 0 : 1 / Math.log2(rank + 2);
}

/** The labelled answers are paraphrases, so one counts as shown if the reply has 80% of its words. */
export function holdsAnswer(reply, answer, { analyse, parseQuery }) {
  const shown = analyse(reply);
  const words = [...parseQuery(answer).terms.keys()];
  return words.filter((word) => shown.includes(` ${word} `)).length >= 0.8 * words.length;
}
