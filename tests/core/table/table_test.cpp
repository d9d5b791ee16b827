#include "core/table/table.h"

#include "core/study/table_data.h"
#include "core/table/table_text.h"
#include "fixture.h"

namespace reglab {
namespace {

const char* const kPeople =
    "id|name|group|height|born|score\n"
    "1|Ann|b|1.72|2001-02-03|-3\n"
    "2|Zoë <b>|a||1999-12-31|4\n"
    "3|Cy|b|1.65|2000-01-01|absent\n"
    "4|Dee|a|1.8|2002-05-06|250\n";

TEST(Table, SaysWhatEachColumnIsAndShowsItsFirstCells) {
  const SharedTable table = table_of(kPeople);
  std::string kinds;
  std::string second_row;
  for (const TableColumn& column : table->columns) {
    kinds += std::string(kind_name(column.kind)) + (is_usual_feature(column) ? "+" : "-");
    second_row += preview_cell(column, 1) + "|";
  }
  EXPECT_EQ(kinds, "row number-text-category+number+date-number+");
  EXPECT_EQ(second_row, "2|Zoë <b>|a||1999-12-31|4|");
}

TEST(Table, OnlyChosenColumnsCostRows) {
  const SharedTable table = table_of(kPeople);
  const TableData data = select_data(*table, {.columns = {{2, 0}}, .missing = {"absent"}});
  EXPECT_EQ(data.y, Vector({{-3, 4, 250}}));
  EXPECT_EQ(data.x, Matrix({{1, 1}, {0, 2}, {0, 4}}));
  EXPECT_EQ(data.features, (std::vector<std::string>{"group=b", "id"}));
  EXPECT_EQ(select_data(*table, {.missing = {"absent"}, .gaps = Gaps::kDrop, .classify = false}).y,
            Vector({{-3, 250}}));
  EXPECT_THROW((void)select_data(*table, {.target = 6}), Error);
}

TEST(Table, ABuiltInMatrixComesBackAsItWent) {
  const Matrix values{{1, 0.1, 5}, {2, 0.2, 7}};
  const TableData data = select_data(*make_table(values, {"a", "b", "y"}), {.classify = false});
  EXPECT_EQ(data.x, values.leftCols(2));
  EXPECT_EQ(data.y, values.col(2));
  EXPECT_THROW((void)make_table(values, {"a"}), Error);
}

TEST(TableBuilder, ALongTableTakesManyStepsOfRisingProgress) {
  TableBuilder builder;
  for (int row = 0; row < 40'000; ++row) builder.append(chunk_of("1.5|2\n"));
  Job<SharedTable> job = builder.finish({});
  EXPECT_THROW(builder.append(chunk_of("1|2\n")), Error);
  EXPECT_THROW((void)builder.finish({}), Error);
  int steps = 0;
  for (double before = 0; before < 1; ++steps) {
    const bool unfinished = job.advance();
    const double after = job.progress();
    EXPECT_EQ(unfinished, after < 1);
    ASSERT_GT(after, before);
    before = after;
  }
  EXPECT_GE(steps, 5);
  EXPECT_EQ(job.finish()->rows, 40'000U);
}

// Links hold this text, so it must never change. By hand: x is 15, -2 and a gap at one decimal, so its offset is -2
// (written 5) and its cells are 18 (I), 1 and 0; y has offset 7 (written 14, E).
TEST(TableText, TheFirstVersionIsFrozen) {
  const std::string text = "t1.3.2.x-1.0.0.0.1.1.5.I10.y_0b.0.0.0.0.1.E.123.0.";
  const SharedTable table = make_table(Matrix{{1.5, 7}, {-0.2, 8}, {NAN, 9}}, {"x 1", "y%"});
  EXPECT_EQ(table_to_text(table), text);
  expect_same_table(*table_from_text(text).finish(), *table);
}

TEST(TableText, KeepsEveryBitOfAnyNumber) {
  const SharedTable table = make_table(
      Matrix{{0.1 + 0.2, -0.0, 1e15, NAN}, {5e-324, 1, -1e15, NAN}, {-1.7e308, 2, 1, NAN}}, {"a", "b", "c", "d"});
  expect_same_table(*table_from_text(table_to_text(table)).finish(), *table);
}

TEST(TableText, ATextCutShortAnywhereIsRefused) {
  const std::string text = table_to_text(table_of(kPeople));
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_THROW((void)table_from_text(text.substr(0, size)).finish(), Error) << size;
  }
}

TEST(TableText, ATextThatBreaksATablesRulesIsRefused) {
  EXPECT_NO_THROW((void)table_from_text("t1.1.2.x.0.0.0.0.1.0.1.c.1.1.a.0.0.1.0.1.0.").finish());
  for (const char* text : {
           "t1.1.2.x.0.0.0.0.1.0.1.c.1.1.a.0.0.1.0.2.0.",    // A level that is not listed.
           "t1.1.2.x.0.0.0.0.1.0.1.x.1.1.a.0.0.1.0.1.0.",    // A name used twice.
           "t1.1.2._3_.0.0.0.0.1.0.1.c.1.1.a.0.0.1.0.1.0.",  // A name that is not UTF-8.
           "t1.zzz.1.x.0.0.0.0.1.0.1.0.",                    // More rows than cells.
           "t1.1.1.x.0.0.0.0.B.0.7_m00000000.0.",            // Infinity.
       }) {
    EXPECT_THROW((void)table_from_text(text).finish(), Error) << text;
  }
}

}  // namespace
}  // namespace reglab
