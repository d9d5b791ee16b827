// The reader and writer of course sites' exports, behind mark.html.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readGradebook, writeGradebook } from "../../web/page/mark/gradebook.ts";
import { linksIn } from "../../web/page/mark/links-in-text.ts";

const PAGE = "https://example.org/reglab/embed.html";
const link = (lambda) => `${PAGE}#v=2&figure=path&lambda=${lambda}&hide=penalty,mix&goal=selected%3D3&end=1`;
const task = { link: link(100), figure: "path" };
const html = (text) => text.replaceAll("&", "&amp;");
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const found = async (source) => (await readGradebook(source, task)).entries.map(({ who, link }) => [who, link]);

test("a link is found in prose, HTML, Markdown and a mail scanner's wrapper", () => {
  const mine = link(35);
  for (const text of [
    `Here it is: ${mine}. Thanks!`,
    `my answer:${mine},thanks`,
    `(${mine})`,
    `<${mine}>`,
    `<p>Done&nbsp;<a href="${html(mine)}" target="_blank">${html(mine.slice(0, 66))}…</a></p>`,
    `<p>${html(html(mine))}<br>Élodie</p>`,
    `&lt;p&gt;${html(html(mine))}&lt;/p&gt;`,
    `[${mine}](${mine})`,
    `https://scanner.example/?url=${encodeURIComponent(mine)}&data=05`,
  ]) {
    assert.deepEqual(linksIn(text), [mine], text);
  }
  const handWritten = "embed.html#figure=overfitting&goal=error<testError&degree=3";
  assert.deepEqual(linksIn(`${handWritten}.`), [handWritten]);
  assert.deepEqual(linksIn("index.html#path.lambda=35&section=path"), ["index.html#path.lambda=35&section=path"]);
  assert.deepEqual(linksIn("I chose λ=35, see https://example.org/notes.html#lasso"), []);
});

test("Canvas: the task's link in a heading is no student's, and a row with no link is kept", async () => {
  const text = [
    `name,id,section,${quoted(`101: Open ${task.link} and hand in your link`)},score`,
    `"Ng, Ann",7,A,,`,
    `Bo Li,8,A,${quoted(`<p><a href="${html(link(35))}">mine</a></p>`)},0`,
    `Cy Dow,9,A,${quoted(task.link)},0`,
  ].join("\n");
  assert.deepEqual(await found(text), [
    ["Ng, Ann", ""],
    ["Bo Li", link(35)],
    ["Cy Dow", task.link],
  ]);
});

test("Moodle: the question in every row, semicolons, a title, and other encodings", async () => {
  const text = [
    "Homework 3;;;",
    "",
    "Surname;First name;Question 1;Response 1",
    `Müller;Zoë;Open ${task.link};${quoted(`See\r\n${link(35)}`)}`,
    `Roy;René;Open ${task.link};${link(40)}`,
    `Ito;Ken;Open ${task.link};-`,
  ].join("\r\n");
  for (const bytes of [Buffer.from(text), Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le")]) {
    assert.deepEqual(await found(bytes), [
      ["Müller Zoë", link(35)],
      ["Roy René", link(40)],
      ["Ito Ken", ""],
    ]);
  }
});

test("pasted lines are not cut at the commas in their links", async () => {
  const short = ["embed.html#figure=path&hide=a,b", "embed.html#figure=path&hide=a,c"];
  assert.deepEqual(
    await found(short.join("\n")),
    short.map((each) => ["", each]),
  );
  assert.deepEqual(await found(`${link(1)}\n\n"oops\n${link(2)}`), [
    ["", link(1)],
    ['"oops', ""],
    ["", link(2)],
  ]);
  assert.deepEqual(await found(`Ann\t${link(1)}\nBo\t${link(2)}`), [
    ["Ann", link(1)],
    ["Bo", link(2)],
  ]);
  assert.deepEqual(
    (await found(`Ann,${link(1)}\nBo,${link(2)}`)).map(([, each]) => each),
    [link(1), link(2)],
  );
});

test("the saved file keeps every cell, and a spreadsheet runs none of them", async () => {
  const rows = [
    "Week 3",
    "name,late,answer",
    `=cmd|x,-3,${quoted(link(35))}`,
    `"a;@b",-,${quoted(`+1\r\n${link(9)}`)}`,
  ];
  const book = await readGradebook(Buffer.from(rows.join("\r\n")), task);
  const saved = [
    "Week 3",
    "name,late,answer,Mark",
    `"'=cmd|x",-3,${quoted(link(35))},1`,
    `"a;@b",-,${quoted(`'+1\r\n${link(9)}`)},0`,
    "",
  ];
  assert.equal(writeGradebook(book, ["Mark"], [["1"], ["0"]]), saved.join("\r\n"));
});

test("a file that cannot be marked is refused with its cause", async () => {
  await assert.rejects(found(Buffer.from("PK\x03\x04\x14\0\0\0\x08\0[Content_Types].xml")), /workbook/);
  await assert.rejects(found("name,grade\nAnn,3"), /no link/);
  await assert.rejects(found(`name;link\nAnn;${link(1)}\nBo;${link(1)}\n"Cy;${link(2)}\nDi;${link(3)}`), /Row 4/);
});
